"""Measures of a room's light and contents."""

from roomwise.tools.ambience import contents, light, space

__all__ = ["contents", "light", "space"]
