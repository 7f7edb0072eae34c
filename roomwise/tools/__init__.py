"""The tools. Importing a module enters its tools and measures in the tables."""

from roomwise.tools import (
    advice,
    ambience,
    colour,
    decorating,
    documents,
    editing,
    gaze,
    graph,
    impressions,
    judging,
    knowledge,
    products,
    scene,
    search,
    sentiment,
    signage,
    spatial,
)
from roomwise.tools.layout import offering
from roomwise.tools.registry import TOOLS

__all__ = [
    "TOOLS",
    "advice",
    "ambience",
    "colour",
    "decorating",
    "documents",
    "editing",
    "gaze",
    "graph",
    "impressions",
    "judging",
    "knowledge",
    "offering",
    "products",
    "scene",
    "search",
    "sentiment",
    "signage",
    "spatial",
]
