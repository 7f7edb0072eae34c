"""Advice: changes proposed from the ontology's remedies, and kept only if they work on a copy of the room."""

from roomwise.tools.advice.advising import advise
from roomwise.tools.advice.arranging import arrange

__all__ = ["advise", "arrange"]
