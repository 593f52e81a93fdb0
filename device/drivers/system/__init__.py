"""The Pi itself, and systemd."""
