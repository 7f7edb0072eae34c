"""Answers general design questions from the criteria's guidelines and from tips."""

import re
from typing import Annotated

from pydantic import Field

from roomwise import limits
from roomwise.models.encoder import Meanings
from roomwise.ontology.terms import Kind, RoomType
from roomwise.tools.findings import Context, Finding, Value
from roomwise.tools.knowledge.search import Entry, shelf, text_of
from roomwise.tools.knowledge.terms import Tip
from roomwise.tools.measures import MEASURES
from roomwise.tools.registry import Unanswerable, tool

_NEAR = 0.58  # below this an entry is about something else
_SURE = 0.72  # below this it is as often beside the point, and the answer says so
_APT = 0.62  # for a tip that is offered beside other advice
_CALLED = 0.28  # for a tip that the request calls up by name
_PHRASE = 0.15  # added if it does so with several words
_ALSO = 0.045  # how far behind the best entry another may be and still be given
_OWN_ROOM = 0.05  # for an entry about the type of room at hand, when the question names none

_RANGE = r"\d[\d.]*(?:(?: c?m)? (?:to|by|and) \d[\d.]*)?"
_BOTH_SYSTEMS = re.compile(rf"({_RANGE} (?:mm|cm|m|°C)) \((?:about )?([\d½¼][^()]*?(?:in|ft|°F))\)")


@tool("knowledge")
def lookup(
    context: Context,
    question: Annotated[str, Field(max_length=limits.QUESTION_CHARS, description="In English, in plain words.")],
    most: Annotated[int, Field(ge=1, le=5)] = 2,
    sure: Annotated[bool, Field(description="Leave out entries that may be beside the point.")] = False,
) -> list[Finding]:
    """Looks up design guidelines and decorating know-how, such as how high to hang a picture or how to divide a
    studio. It is general knowledge with its source, and measures nothing in the user's room."""
    ranked = [(entry, near) for entry, near in _ranked(context, question) if near >= _SURE or not sure]
    allowed = [(entry, near) for entry, near in ranked if not _barred(context, entry)]
    allowed = [(entry, near) for entry, near in allowed if not _has(context, entry)] or allowed
    if not allowed:
        if ranked:
            raise Unanswerable(f"What I know on that {_barred(context, ranked[0][0])}.", "a tip that suits")
        raise Unanswerable("I have no guideline or tip on that.", "a guideline on that")
    chosen: list[Entry] = []
    for entry, near in allowed:
        if (
            near >= allowed[0][1] - _ALSO
            and len(chosen) < most
            and not any(_repeats(context, entry, e) for e in chosen)
        ):
            chosen.append(entry)
    findings = [_finding(context, entry) for entry in chosen]
    if allowed[0][1] < _SURE:
        findings[0].text = f"This is the nearest I have. {findings[0].text}"
    return findings


@tool("knowledge")
def tip_for(
    context: Context,
    request: Annotated[str, Field(max_length=limits.QUESTION_CHARS, description="In English, in plain words.")],
    general: Annotated[bool, Field(description="Also tips that would suit any room.")] = False,
    cases: Annotated[bool, Field(description="Only tips for a particular case, in any type of room.")] = False,
) -> list[Finding]:
    """The decorating tips, if there are any, for what a request names: a bay window, a basement, a blank wall."""
    own, near = context.scene.type, dict(_ranked(context, request, Tip))
    called = shelf(context.scene.ontology).called(request)
    # A lone everyday word, such as "long" or "corner", is often said in passing, so the meaning must agree.
    closeness = {tip: _closeness(context, request, tip) + _PHRASE * (" " in words) for words, tip in called}
    ranked = sorted(called, key=lambda pair: (not pair[1].situation, -closeness[pair[1]]))
    apt = [(words, tip) for words, tip in ranked if closeness[tip] > _CALLED]
    apt += [("", t) for t in near if isinstance(t, Tip) and general and not apt and not t.situation and near[t] > _APT]
    named = (mention.get(RoomType) for mention in context.scene.ontology.lexicon.link(request, RoomType))
    rooms = [room for room in (own, *named) if room]
    chosen: dict[str, Tip] = {}
    for words, tip in apt:
        if not tip.situation and any(case.situation for case in chosen.values()):
            break  # a general tip only dilutes one for the very case
        if cases and (tip.room_type or not tip.situation):
            continue
        elsewhere = rooms and tip.room_type and not any(room.is_a(*tip.room_type) for room in rooms)
        elsewhere = elsewhere or _presumes(context, tip)
        if not (elsewhere or _barred(context, tip) or tip in chosen.values() or (not words and _has(context, tip))):
            chosen.setdefault(words, tip)
    return [_finding(context, tip) for tip in chosen.values()][:2]


def _closeness(context: Context, request: str, tip: Tip) -> float:
    return Meanings({tip.id: [*tip.example, tip.text]}, context.encoder).nearness(request)[tip.id]


def _ranked(context: Context, question: str, among: type[Tip] | None = None) -> list[tuple[Entry, float]]:
    """A question that names no type of room is taken to be about the room at hand."""
    ontology, own = context.scene.ontology, context.scene.type
    ranked = shelf(ontology).nearest(question, context.encoder, among)
    if own and not ontology.lexicon.link(question, RoomType):
        ranked = [
            (e, near + _OWN_ROOM * (1 if own.is_a(*e.room_type) else -2) * bool(e.room_type)) for e, near in ranked
        ]
    return sorted(((entry, near) for entry, near in ranked if near >= _NEAR), key=lambda pair: -pair[1])


def _barred(context: Context, entry: Entry) -> str | None:
    """Why the constraints rule it out, to follow "what I know"."""
    if not isinstance(entry, Tip):
        return None
    rules = context.constraints
    if rules.no_paint and "paint" in entry.needs:
        return "needs paint, which you've ruled out"
    if "window" in context.scene.room.absent and re.search(r"\b(sill|curtains|the window)", entry.text):
        return "needs a window"
    if rules.renting and entry.needs:
        return "needs a landlord's leave"
    if rules.budget is not None and entry.cost > rules.budget:
        return "costs more than your budget allows"
    if rules.unwanted:
        named = (m.get(Kind) for m in context.scene.ontology.lexicon.link(entry.text, Kind, typos=False))
        if any(kind and kind.is_a(*rules.unwanted) and not kind.is_a("door", "window") for kind in named):
            return "uses something that you don't want"
    return None


def _has(context: Context, entry: Entry) -> bool:
    return isinstance(entry, Tip) and any(context.scene.of(kind) for kind in entry.adds)


def _presumes(context: Context, tip: Tip) -> bool:
    """Whether it speaks of "the sofa" or "the bed" of a furnished room that has none."""
    pieces = re.findall(r"\bthe (sofa|bed)\b(?! or)", tip.text)
    return bool(context.scene.of("furniture")) and not all(map(context.scene.of, pieces))


def _repeats(context: Context, entry: Entry, other: Entry) -> bool:
    one, two = context.encoder.embed_all([text_of(entry), text_of(other)])
    return float(one @ two) > 0.8


def _finding(context: Context, entry: Entry) -> Finding:
    text = text_of(entry)
    if context.units.system == "imperial":
        text = _BOTH_SYSTEMS.sub(r"\2 (\1)", text)
    value, unit = _figure(entry)
    source = entry.source
    return Finding(
        text=text,
        value=value,
        unit=unit,
        source=source.label if source else "Roomwise's own rule of thumb",
        source_url=source.url if source else None,
    )


def _figure(entry: Entry) -> tuple[Value, str | None]:
    """The entry's bound or range, if it is a physical quantity: a score means nothing outside its measure."""
    unit = "m" if isinstance(entry, Tip) else MEASURES[entry.measure].unit if entry.measure in MEASURES else None
    bounds = [bound for bound in (entry.min, entry.max) if bound is not None]
    if not unit or not bounds or not re.search("%" if unit == "share" else r"\d", text_of(entry)):
        return None, None
    return bounds if len(bounds) > 1 else bounds[0], unit
