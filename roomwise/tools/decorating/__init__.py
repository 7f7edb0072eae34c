"""Suggests colours, palettes and the steps towards a style."""

from roomwise.tools.decorating import palettes, picks, styles

__all__ = ["palettes", "picks", "styles"]
