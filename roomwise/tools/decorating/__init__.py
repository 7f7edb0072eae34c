"""Suggests colours, palettes and the steps towards a style."""

from roomwise.tools.decorating import ideas, palettes, picks, styles

__all__ = ["ideas", "palettes", "picks", "styles"]
