"""Phones as handsets: the box's side, which decides everything. The relay only carries it."""
