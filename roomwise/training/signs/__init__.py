"""Teaches the sign detector: `recipe` makes the shipped one, and `learning` one for a user's design."""

from roomwise.training.signs.recipe import train

__all__ = ["train"]
