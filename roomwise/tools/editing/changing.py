"""Works an edit out as changes to the room file, with a phrase that says what was done."""

from collections.abc import Callable, Sequence

from roomwise import wording
from roomwise.errors import TooLarge
from roomwise.rooms.changes import Change
from roomwise.tools.editing import arranging, furnishing, turning
from roomwise.tools.editing.edit import Edit
from roomwise.tools.findings import Context

_MOST = 12

_OPS: dict[str, Callable[[Context, Edit], tuple[list[Change], str]]] = {
    "move": arranging.move,
    "turn": turning.rotate,
    "swap": turning.swap,
    "add": furnishing.add,
    "remove": furnishing.remove,
    "replace": furnishing.substitute,
    "set": furnishing.restyle,
}


def changes_for(context: Context, edits: Sequence[Edit]) -> tuple[list[Change], str]:
    """Each edit sees the room as the one before left it. Raises Unanswerable if one is unclear or can't be made."""
    if len(edits) > _MOST:
        raise TooLarge(f"That is {len(edits)} changes at once; the limit is {_MOST}.")
    changes, phrases, last = list[Change](), [], ""
    for edit in edits:
        some, phrase = _OPS[edit.op](context, edit)
        changes += some
        verb, _, rest = phrase.partition(" ")
        phrases.append(rest if verb == last and edit.op in ("add", "remove", "set") else phrase)
        last = verb
        context = context.after(some)
    return changes, wording.listing(phrases)
