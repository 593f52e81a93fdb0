"""What the box stores on disk: saves, history, names, preferences and the log of faults."""
