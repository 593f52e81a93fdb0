"""Finds a game's faults: bots play it, and play it again with one thing changed.

`play` turns a `scenario` into a `trace`. `lint` reads one trace, and `perturb` compares two.
`survey` chooses the scenarios and gathers the results. No check searches the game's source.
"""
