"""Colour harmony: published models on hex colours, and the measures that apply them to a room."""

from roomwise.tools.colour.measures import scheme
from roomwise.tools.colour.perception import activity, heat, pair_harmony, palette_score, weight

__all__ = ["activity", "heat", "pair_harmony", "palette_score", "scheme", "weight"]
