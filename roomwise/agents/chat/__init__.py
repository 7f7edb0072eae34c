"""A conversation: statements, follow-ups, changes and their undoing."""
