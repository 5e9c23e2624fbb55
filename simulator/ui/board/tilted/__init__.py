"""The tilted view: the board as solid models, baked in patches, with the fighters standing among them."""
