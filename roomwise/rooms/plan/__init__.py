"""Draws a room as a dimensioned floor plan in SVG."""

from roomwise.rooms.plan.sheet import draw

__all__ = ["draw"]
