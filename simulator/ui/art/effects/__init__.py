"""Brief, bright effects. Each is drawn at places with a height, and at a `share` of its life from 0 to 1."""
