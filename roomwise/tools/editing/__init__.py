"""Edits in a person's terms: the changes that they come to, and what those would do."""

from roomwise.tools.editing.changing import changes_for
from roomwise.tools.editing.edit import Edit
from roomwise.tools.editing.supposing import what_if

__all__ = ["Edit", "changes_for", "what_if"]
