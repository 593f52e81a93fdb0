"""Turns the engine's cues into sound: speech, effects and background beds, mixed together."""
