"""Checks the box, and says how to mend each fault."""
