"""From a level editor's files to C: document, tiled or ldtk, level and writer, in that order."""
