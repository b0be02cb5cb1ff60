"""The formats of example maps. Each reads a file, and writes new maps like it."""
