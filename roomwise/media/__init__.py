"""Draws pictures, charts and videos for people to look at. It needs the `vision` extra."""
