"""Finding the mentions of classes in text."""
