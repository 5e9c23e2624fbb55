"""The Table workspace: the tracker and the checks, for a game with real models."""
