"""Takes a statement or a correction into the room."""

import re
from dataclasses import replace

from roomwise import quantities, wording
from roomwise.agents.answer import Answer
from roomwise.agents.chat import explaining, references
from roomwise.agents.chat.memory import Pending
from roomwise.agents.chat.state import State
from roomwise.errors import BadInput, TooLarge
from roomwise.ontology.terms import Kind
from roomwise.readers.description import Ambiguous, describe, sizes
from roomwise.rooms.scaling import at_height
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Finding
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import named
from roomwise.units import Units

_IT_IS = re.compile(r"\b(?:(?:it|they)(?:['’]?(?:s|re)|\s+(?:is|are)))\b", re.I)
_SECOND_THOUGHTS = re.compile(r"^\W*(?:(?:no(?=,| wait| sorry| it| the\b)|nope|nah|wait|oh|oops|sorry)\b\W*)+", re.I)
_THERE_ARE = re.compile(
    r"\b(?:there(?:['’]s| is| are)|have|got) (?:only |just |actually )*(\d+|one|two|three|four|five|six|seven|eight)"
    r"(?: of (?:them|those))?(?:,? (?:actually|now|really))?\W*$",
    re.I,
)
_POINTS = re.compile(r"\W*(?:that|this|it)(?:['’]?s|\s+(?:thing |one )?is)", re.I)
_NOT_A = re.compile(r"(?:\bnot|n['’]?t) (?:really |actually )?an? $", re.I)
_BAN = re.compile(r"\b(?:no|any) painting\b(?! (?:on|above|over)\b)", re.I)  # of walls: it says nothing of pictures


def tell(state: State, text: str) -> list[Answer]:
    """Nothing, if the room already says as much."""
    memory, scene, old = state.memory, state.scene, state.scene.room
    text = _BAN.sub("", _SECOND_THOUGHTS.sub("", text))
    text = _as_renaming(state, text) or _with_subject(state, text)
    try:
        room = describe(text, old, scene.ontology)
        if room.height and room.basis_of("height") == "stated" and (scaled := at_height(old, room.height)) is not old:
            room = describe(text, scaled, scene.ontology)
    except Ambiguous as ambiguous:
        memory.pending = Pending(message=text, options=list(ambiguous.ids), tells=True)
        options = wording.listing((refer(scene, scene.things[id]) for id in ambiguous.ids), "or")
        which = Finding(text=f"Which do you mean: {options}?", missing="which one is meant", options=[*ambiguous.ids])
        return [Answer(text=which.text, status="needs_input", findings=[which])]
    except TooLarge:
        raise
    except BadInput as error:
        return [Answer(text=str(error), status="needs_input")]
    if room is old:
        return []
    state.told = True
    context = replace(state.context, units=Units(room.units or "metric"))
    what = explaining.summary(old, Scene(room, scene.ontology), context)
    answer = state.change(room, f"Noted: {what}.", what)
    touched = [change.target for change in answer.changes if change.target in state.scene.things]
    surfaces = [f"the {p.head.text}" for p in state.parse(text).nouns if not p.is_object and not touched]
    memory.turn_to(subject if len(subject := touched or surfaces) == 1 else [])
    return [answer]


def _as_renaming(state: State, text: str) -> str | None:
    """After "that's not a wardrobe, it's a fridge", the thing keeps its size, place and colour."""
    parse = state.parse(text)
    if len(parse.nouns) != 2 or not _POINTS.match(parse.text):
        return None
    denied = [phrase for phrase in parse.nouns if _NOT_A.search(parse.text, 0, phrase.start)]
    if len(denied) != 1 or not named(state.scene, denied[0].which.name):
        return None
    old, new = (parse.text[p.start : p.end] for p in (*denied, *(p for p in parse.nouns if p is not denied[0])))
    return f"The {old} is {wording.a(new)}."


def _with_subject(state: State, text: str) -> str:
    """A correction that names nothing is about what was last spoken of: "it's teal", "there are three"."""
    topic, things = state.memory.topic, state.scene.things
    subject, opening = references.phrase_for(topic, state.scene), state.parse(text.partition(". ")[0])
    if not subject.startswith("the ") or any(phrase.known and phrase.which.name for phrase in opening.phrases):
        return text
    if topic[0] in things and not state.scene.area and _sizes_the_room(text, things[topic[0]].kind):
        return text
    if topic[0] in things and (count := _THERE_ARE.search(text)):
        return f"There are only {count[1]} {wording.plural(things[topic[0]].name)}."
    return _IT_IS.sub(f"{subject} is", text, count=1)


def _sizes_the_room(text: str, kind: Kind | None) -> bool:
    """After a question on the bed, "it's 4 by 3 m" is still the room."""
    floors = (quantity for quantity in quantities.find(text) if len(quantity.values) > 1)
    return any(kind and sizes.is_roomy(floor) and not sizes.suits(floor, kind) for floor in floors)


def presuppose(state: State, question: str) -> None:
    """With no room yet, "my grey sofa" is the start of one."""
    room = state.scene.room
    if room.id is None and room.surveyed == () and len(state.home) == 1:
        try:
            told = Scene(describe(question, room, state.scene.ontology), state.scene.ontology)
        except BadInput:
            return
        new = (thing.kind for thing in told.objects if thing.id not in state.scene.things)
        if not any(kind and state.scene.of(kind.id) for kind in new):  # "got a new couch" is the one we know
            state.become(told.room)
