"""Grade a class's notebooks, and write out the marks."""
