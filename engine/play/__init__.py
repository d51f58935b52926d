"""Playing a list of steps onto a board, and then the events that follow."""
