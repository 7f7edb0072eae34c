"""What can be said of the last answer: do it, undo it, and why."""

import re
from collections.abc import Sequence

from roomwise import wording
from roomwise.agents import composer
from roomwise.agents.answer import Answer
from roomwise.agents.chat import arranging, explaining, rooms
from roomwise.agents.chat.state import State
from roomwise.errors import BadInput
from roomwise.rooms import changes
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Advice
from roomwise.tools.layout import telling

SOURCE = "chat"
_RECALLS = re.compile(r"\W*what (did|have) you (just )?(changed?|do|done)( just now)?\W*", re.I)


def do(state: State, text: str) -> Answer:
    memory, picked = state.memory, _picked(state, text)
    doable = [advice for advice in picked if advice.changes]
    doable = [advice for advice in doable if not advice.replaces] or doable  # a layout was offered in their place
    if not picked:
        hint = f"I gave only {len(memory.advice)}." if memory.advice else "Ask me what you could improve."
        return Answer(text=f"There is nothing to apply. {hint}", status="needs_input")
    if not doable:
        return Answer(text="That one changes nothing on the plan: it is done already, or up to you.")
    layout = next((advice for advice in doable if advice.replaces), None)
    doable = [layout] if layout else doable  # layouts rule each other out
    try:
        start = arranging.replaced(state, layout) if layout else state.scene.room
        room = changes.apply(start, [change for advice in doable for change in advice.changes], SOURCE)
    except BadInput:
        return Answer(text="The room has changed since I suggested that. Ask me again.", status="needs_input")
    if room == state.scene.room:
        return Answer(text="That is already done.")
    memory.advice = [a.model_copy(update={"changes": []}) if a in doable and not layout else a for a in memory.advice]
    memory.turn_to([c.target for c in doable[0].changes if c.target in {p.id for p in room.parts}][:1])
    what = " ".join(wording.capital(advice.text).rstrip(".") + "." for advice in doable)
    kept = "" if room.id else " This chat keeps the change; your file is as it was." * (room.surveyed != ())
    return state.change(_supplied(state.scene, room), f'Done. {what}{kept} Say "undo" to take it back.', what)


def _supplied(before: Scene, room: Room) -> Room:
    """What has just been added is no longer lacking, or wished for."""
    added = [thing for id, thing in Scene(room, before.ontology).things.items() if id not in before.things]

    def still(names: Sequence[str]) -> tuple[str, ...]:
        kinds = {name: before.ontology.kind_called(name) for name in names}
        return tuple(name for name, kind in kinds.items() if not (kind and any(t.is_a(kind.id) for t in added)))

    return room.model_copy(update={"absent": still(room.absent), "wanted": still(room.wanted)})


def _picked(state: State, text: str) -> Sequence[Advice]:
    """By number, by a word that only one of them has, or else the first that can be applied."""
    advice, parse = state.memory.advice, state.parse(text)
    choice = parse.cue("choice")
    if choice and choice.means == "all" and not any(a.palette and not a.effects for a in advice):
        return advice
    numbers = [int(cue.means) for _, cue in parse.cues("order")]
    numbers += [int(q.values[0]) for q in parse.numbers if q.kind == "number"]
    if numbers or (choice and choice.means == "last"):
        return [advice[n - 1] for n in numbers or [len(advice)] if 0 < n <= len(advice)]
    words = [mention.text.lower() for mention in state.scene.ontology.lexicon.link(text)]
    matching = [one for one in advice if any(word in one.text.lower() for word in words)]
    return matching[:1] or [one for one in advice if one.changes][:1] or advice[:1]


def undo(state: State, text: str) -> Answer:
    """The last change, to this room if it has one; or all that are remembered, if it says "everything"."""
    edits = state.memory.edits
    elsewhere = edits and all(edit.after.id not in (state.scene.room.id, None) for edit in edits)
    if elsewhere and len(state.home) == 1 and (scene := state.lookup(edits[-1].after.id or "")):
        rooms.enter(state, scene)
    answers = [_undo_one(state)]
    while re.search(r"\b(everything|all)\b", text, re.I) and (another := _undo_one(state)).status == "answered":
        answers.append(another)
    return composer.joined(answers)


def _undo_one(state: State) -> Answer:
    memory, room = state.memory, state.scene.room
    edit = next((e for e in reversed(memory.edits) if e.after.id in (room.id, None)), None)
    if not edit:
        return Answer(text="There is nothing to undo.", status="needs_input")
    memory.edits.remove(edit)
    state.notebook.withdraw(edit.opinions)
    memory.quality = None if edit.opinions else memory.quality
    identity = {"id": room.id, "name": room.name}
    restored = edit.before.model_copy(update=identity)
    if edit.after.model_copy(update=identity) != room:  # someone has edited it since, and their work stays
        try:
            restored = changes.apply(room, changes.between(edit.after, edit.before), SOURCE)
        except BadInput:
            return Answer(text="The room has changed too much since then to undo that.", status="needs_input")
    memory.passed = [*memory.passed, *(advice.text for advice in memory.advice if not advice.replaces)][-9:]
    memory.advice = [advice for advice in memory.advice if advice.replaces]
    return state.change(restored, f"Undone: {edit.what.rstrip('.')}.", None)


def recall(state: State, text: str) -> Answer | None:
    """What was last changed, if that is what it asks."""
    if not _RECALLS.fullmatch(text):
        return None
    if not (edits := state.memory.edits):
        return Answer(text="I haven't changed anything.")
    return Answer(text=f'The last change: {edits[-1].what.rstrip(".")}. Say "undo" to take it back.')


def why(state: State, text: str) -> Answer:
    advice = _picked(state, text) if state.parse(text).cues("order") else state.memory.advice
    if advice and all(one.replaces for one in advice):
        lead = "Each was searched for on a copy of the room, and measured by the rules that judge any room:"
        details = (f"  {one.text}\n" + "\n".join(telling.details(one)) for one in advice)
        return Answer(text="\n".join([lead, *details]), findings=state.memory.findings)
    return explaining.why(state.memory.findings, advice, state.context)
