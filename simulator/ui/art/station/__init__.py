"""The board's own art: decks, walls, lamps and surroundings, made from its geometry and its seed. See docs/art.md."""
