"""Stand-ins for the box, all of which work the same mock pins."""
