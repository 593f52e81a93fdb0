"""Where speech comes from: the narrator's files, which Kokoro renders, or a live voice."""
