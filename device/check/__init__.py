"""Plays a game by bots to find its faults."""
