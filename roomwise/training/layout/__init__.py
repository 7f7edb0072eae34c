"""Trains the layout classifier."""
