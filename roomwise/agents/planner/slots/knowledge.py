"""Questions that the ontology answers by itself."""

import re
from typing import get_args

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan, Step
from roomwise.agents.planner.slots.base import builds
from roomwise.ontology.lexicon import Mention, stem
from roomwise.ontology.terms import Colour, Cue, Kind, Material, Quality, RoomType, Style
from roomwise.tools.knowledge.definitions import Dimension, concepts

_TYPICAL = re.compile(r"\b(standard|typical|average|usual|normal|regular|general|common)(ly)?\b", re.I)
_OWN = re.compile(r"\b(the|my|our|this|that|these|those)\s+$", re.I)
_AS_COLOUR = re.compile(r"\b(what|which)( \w+ of)? (colou?r|shade)\b|\bhex\b|\bthe colou?r \w", re.I)
_WORD = re.compile(r"[^\W\d_]+")


@builds("how-to")
def how_to(parse: Parse) -> Plan:
    return _plan("how-to", "lookup", question=parse.text)


@builds("define")
def define(parse: Parse) -> Plan | None:
    """To the asker "a bed" is any bed, while "the bed" is the room's own unless it is called typical."""
    mentions = _named(parse)
    kinds = [m for m in mentions if m.get(Kind)]
    if not _TYPICAL.search(parse.text) and any(_OWN.search(parse.text, 0, p.start) for p in parse.nouns):
        return None
    if dimensions := [cue.means for m, cue in parse.cues("attribute") if not _within(m, mentions)]:
        dimension = next((d for d in dimensions if d != "size"), "size")
        if not kinds or dimension not in get_args(Dimension) or parse.numbers:
            return how_to(parse)
        steps = (Step("typical_size", {"kind": m.text, "dimension": dimension}) for m in kinds[:3])
        return Plan("define", tuple(steps))
    rooms = [m for m in mentions if m.get(RoomType)]
    names = [_whole(parse, m) for m in rooms or mentions] or [p.which.name for p in parse.phrases if not p.known]
    names = names or [word for word in _WORD.findall(parse.text) if stem(word) not in parse.everyday]
    if not names:
        return None
    terms = list(dict.fromkeys(name.lower() for name in names))[:4]
    return _plan("define", "define", terms=terms, as_colour=bool(_AS_COLOUR.search(parse.text)))


def _plan(intent: str, tool: str, **arguments: object) -> Plan:
    return Plan(intent, (Step(tool, arguments),))


def _named(parse: Parse) -> list[Mention]:
    """The terms that can be defined. Words that also frame questions, such as "furniture", count only alone."""
    senses = (Style, Material, RoomType, Kind, Quality, Colour)
    known = [m for m in parse.mentions if any(isinstance(term, senses) for term in m.terms)]
    trade = [m for m in concepts(parse.ontology).link(parse.text, typos=False) if not _within(m, known)]
    found = sorted([*trade, *(m for m in known if not _within(m, trade))], key=lambda m: m.start)
    framing = re.compile(r"(shade|tone|hue) of\b", re.I)
    return [m for m in found if not m.get(Cue) and not framing.match(parse.text, m.start)] or found


def _within(mention: Mention, others: list[Mention]) -> bool:
    """Whether it is a part of a longer name."""
    return any(o.start <= mention.start and mention.end <= o.end and o.text != mention.text for o in others)


def _whole(parse: Parse, mention: Mention) -> str:
    """With the unknown word after it, if there is one: a "table saw" is no table."""
    after = _WORD.match(parse.text, mention.end + 1) if parse.text[mention.end :].startswith(" ") else None
    if after and stem(after[0]) not in parse.everyday and not any(m.start == after.start() for m in parse.mentions):
        return f"{mention.text} {after[0]}"
    return mention.text
