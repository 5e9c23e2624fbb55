"""The jobs that the window is arranged by. Each has its own few tools, over the one game."""
