"""A study's folder: walkthrough videos, ratings and, if there was an eye tracker, its exports."""
