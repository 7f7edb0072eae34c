"""Answers on signs, from the designs and results that are stored."""

from roomwise.tools.signage import answering

__all__ = ["answering"]
