"""Takes in what the user likes and dislikes about the room."""

import re

from roomwise import wording
from roomwise.agents import heeding
from roomwise.agents.answer import Answer
from roomwise.agents.chat import references, rooms
from roomwise.agents.chat.memory import UNDO_DEPTH, Edit
from roomwise.agents.chat.segments import Segment
from roomwise.agents.chat.state import State
from roomwise.agents.planner import laying
from roomwise.agents.planner.phrasing import seeks
from roomwise.agents.planner.traits import traits_of
from roomwise.errors import Unavailable
from roomwise.kg.opinions import Opinion
from roomwise.ontology.terms import Kind
from roomwise.readers import opinions
from roomwise.readers.opinions import aspects, stance
from roomwise.readers.opinions.aspects import Target
from roomwise.tools.findings import Constraints
from roomwise.tools.scene.naming import group, refer
from roomwise.tools.scene.which import named, select, vaguer
from roomwise.tools.sentiment import evidence

Heard = list[tuple[Target, Opinion]]

_OF_IT = re.compile(
    r"\b(?:like|love|hate|dislike|adore|stand|keen on|fan of|sick of|tired of|gone off) (it|them|that one)\b"
    r"(?! (?:to|when|if)\b)",
    re.I,
)
_STAYS = re.compile(r"\b(?:keep\w*|stay\w*|leave|touch|change|move|lose)\b", re.I)
_OWN = re.compile(r"\b(?:the|my|our|this|that|these|those) (?:[\w-]+ ){0,4}$", re.I)
_IN_GENERAL = re.compile(
    r"\b(?:like|love|hate|dislike|stand|of|on) (?:(?!(?:the|my|our|th\w+|how|its?)\b)[\w-]+ ){0,2}$", re.I
)
_ITS_FATE = re.compile(
    r"\b(?:it|they)(?= (?:ha\w+ to|must|needs? to|stays?)\b)|(?<=move )(?:it|them)\b|(?<=keep )(?:it|them)\b", re.I
)
_HAS = re.compile(r"\b(?:my|our) ", re.I)


def resolved(state: State, message: str) -> str:
    """Names the "it" of "actually I don't like it", unless that could be a change or a piece of advice."""
    memory, ontology = state.memory, state.scene.ontology
    if (it := _ITS_FATE.search(message)) and opinions.remarks(before := message[: it.start()], ontology):
        first, *others = aspects.find(before, ontology)  # "I hate the sofa, but it has to stay"
        if isinstance(first.term, Kind) and not others and (own := _OWN.search(before[: first.words[0]])):
            return before + before[own.start() : first.words[1]] + message[it.end() :]
    if not (it := _OF_IT.search(message)) or aspects.find(message[: it.start()], ontology):
        return message
    just_said = memory.edits and memory.edits[-1].opinions and memory.opined
    subject = references.phrase_for(memory.topic, state.scene)
    if not subject.startswith("the ") or not (just_said or not (memory.advice or memory.edits)):
        return message
    return message[: it.start(1)] + subject + message[it.end(1) :]


def hear(state: State, message: str) -> Heard:
    """Only what is said of this room: "I hate plants" is a term for advice, and no opinion of it."""
    ontology = state.scene.ontology
    try:
        heard = list(opinions.read(message, ontology, state.planner.encoder))
    except Unavailable:  # the rest of the message can still be answered
        return []
    heard = [(target, opinion) for target, opinion in heard if _is_here(state, target, opinion)]
    if heard and len(others := rooms.meant(state, " ".join(one.sentence for _, one in heard))) == 1:
        rooms.enter(state, others[0][0])
    here = state.scene.type
    return [
        (target, opinion)
        for target, opinion in heard
        if not (here and target.room_type) or here.is_a(target.room_type.id) or target.room_type.is_a(here.id)
    ]


def _is_here(state: State, target: Target, opinion: Opinion) -> bool:
    if _IN_GENERAL.search(opinion.sentence[: target.words[0]]) or laying.is_request(opinion.sentence):
        return False
    if target.implied or isinstance(target.term, aspects.Aspect) or aspects.is_room(target.term):
        return True
    return bool(_OWN.search(opinion.sentence[: target.words[0]]) or named(state.scene, target.term.id))


def recast(state: State, parts: list[Segment], heard: Heard) -> list[Segment]:
    """A sentence that only gives an opinion is told, for any facts in it. A complaint is still answered."""
    result = []
    for part in parts:
        said = [one for _, one in heard if one.sentence.rstrip(".!") in " ".join(part.text.split())]
        text = part.text.removesuffix(" What can I do?")
        asks = "?" in text or seeks(text) or any(map(stance.asks, text.split(", ")))
        if not said or part.role == "tell":
            result.append(part)
        elif asks or (part.role == "ask" and traits_of(state.intent(text)).changes and _is_order(state, text)):
            result += [*(Segment(one.sentence, "tell") for one in said[:1] if _is_news(state, one, text)), part]
        else:
            result.append(Segment(text, "tell"))
            result += [part] * (part.role == "ask" and any(one.polarity == "negative" for one in said))
    return result


def _is_order(state: State, text: str) -> bool:
    return not all(stance.judges(part, state.scene.ontology) for part in re.split(r"[,;.] | so | and ", text))


def _is_news(state: State, opinion: Opinion, text: str) -> bool:
    """A whole sentence, before a question, on something of the user's own."""
    return "?" not in opinion.sentence and opinion.sentence != text and bool(_HAS.search(opinion.sentence))


def note(state: State, heard: Heard, told: bool) -> list[Answer]:
    """Stores them, so that one "undo" takes them back along with the facts that were `told` in the same message."""
    memory, room = state.memory, state.scene.room
    said = [one.model_copy(update={"room": room.id, "things": _things(state, t, one)}) for t, one in heard]
    ids = [state.notebook.add(one, room.name if len(state.home) > 1 else "") for one in said]
    what = wording.listing(_understood(state, said))
    edit = memory.edits.pop() if told else Edit(what="", before=room, after=room)
    edit = edit.model_copy(update={"what": "; ".join(filter(None, (edit.what, what))), "opinions": ids})
    memory.edits = [*memory.edits, edit][-UNDO_DEPTH:]
    first = next((one for one in said if one.things), said[0])
    memory.turn_to(list(first.things) or [f"the {evidence.subject(first)}"])
    target = heeding.aim(said, state.context)
    if target or any(memory.quality in t.quality for one in said for t in evidence.topics(one, state.scene.ontology)):
        memory.quality = target[1] if target else None
    spared = [_name(state, one) for one in said if heeding.liked([one])]
    plans = [f"leave {wording.listing(spared)} alone"] * bool(spared)
    plans += [f"go after the {target[0].label}"] if target else []
    text = f"Understood: {what}." + f" In my advice I'll {wording.listing(plans)}." * bool(plans)
    return [Answer(text=text, findings=[evidence.told(one) for one in said])]


def without_likes(new: Constraints, old: Constraints, message: str, state: State) -> Constraints:
    """A liked thing is kept for as long as it is liked, so it needs no term of its own, which would outlast that."""
    if _STAYS.search(message):
        return new
    liked = heeding.liked(evidence.own(state.context))
    no_paint = old.no_paint if "wall" in liked and "paint" not in message.lower() else new.no_paint
    return new.model_copy(update={"keep": new.keep - (liked - old.keep), "no_paint": no_paint})


def _things(state: State, target: Target, opinion: Opinion) -> tuple[str, ...]:
    if not isinstance(target.term, Kind):
        return ()
    scene, nouns = state.scene, state.parse(opinion.sentence).nouns
    phrases = [p.which for p in nouns if p.head.get(Kind) == target.term]
    things = [thing for which in phrases[:1] for thing in select(scene, which)[0] or vaguer(scene, which)]
    return tuple(thing.id for thing in things or named(scene, target.term.id))


def _name(state: State, opinion: Opinion) -> str:
    things = [state.scene.things[id] for id in opinion.things]
    if len(things) == 1:
        return refer(state.scene, things[0])
    return group(things, definite=True) or f"the {evidence.subject(opinion)}"


def _understood(state: State, said: list[Opinion]) -> list[str]:
    verbs = {"positive": "like", "negative": "don't like"}
    names = {side: dict.fromkeys(_name(state, one) for one in said if one.polarity == side) for side in verbs}
    return [f"you {verb} {wording.listing(names[side])}" for side, verb in verbs.items() if names[side]]
