"""The general measures of a room's geometry that the rules name. docs/rules.md lists them with their options."""

from roomwise.tools.spatial import clearances, dimensions, distances, openings, overlaps, sight, walking, zones

__all__ = ["clearances", "dimensions", "distances", "openings", "overlaps", "sight", "walking", "zones"]
