"""Terrain and fighters as solid models, and the renderer that draws them from above, tilted or through an eye."""
