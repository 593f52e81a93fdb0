"""Takes in the files that an owner has dropped on the box's card."""
