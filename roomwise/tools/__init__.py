"""The tools. Importing a module enters its tools and measures in the tables."""

from roomwise.tools import ambience, colour, decorating, editing, judging, scene, spatial
from roomwise.tools.registry import TOOLS

__all__ = ["TOOLS", "ambience", "colour", "decorating", "editing", "judging", "scene", "spatial"]
