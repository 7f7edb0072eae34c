"""What a request is about, such as a rug or a bare wall, as ttl/decorating/subjects.ttl gives the subjects."""

import re
from typing import Literal

from roomwise.ontology.terms import Node, Term
from roomwise.rooms.scene import Scene

# What stands before a thing that is only the setting, or is ruled out; and after one that is settled.
_SETTING = re.compile(
    r"\b(?:(?:(?:go(?:es)?|works?|pairs?)(?: \w+)? with|match\w*|complement\w*|next to|beside|near|not|without"
    r"|instead of|besides|other than|keep\w*|love|no more|(?:don'?t|do not) want)"
    r"(?: (?!but\b|and\b|what\b|how\b|for\b|to\b)[\w/']+){0,3}"
    r"|(?:already (?:have|got)|room with)(?: [\w/']+){0,4}) $",
    re.I,
)
_SETTLED = re.compile(r" (?:arrived|came|(?:is|are) (?:staying|coming)|(?:ha\w+ to )?stays?)\b", re.I)
_OWNED = re.compile(r"\b(?:my|our|the|this|these|got|bought|have)(?: \w+){0,3} $", re.I)
_AND = re.compile(r"(?: \w+)?(?:,|/|,? (?:and|&|\+|plus))(?: (?!with\b)\w+){0,4} ?", re.I)


class Idea(Node):
    """A sentence whose {fields} are filled from the room. It is left out if it names a thing that isn't there."""

    text: str
    group: str | None = None  # of alternatives, only the first that suits is given
    when: str | None = None  # a pattern that the request must match
    unless: str | None = None  # one that it must not
    needs: tuple[Literal["paint", "drill", "landlord"], ...] = ()
    case: tuple[Literal["renting", "small", "window", "windowless", "soft"], ...] = ()
    adds: tuple[str, ...] = ()  # kinds that the room must lack
    room_type: tuple[str, ...] = ()
    not_in: tuple[str, ...] = ()


class Subject(Term):
    pattern: str  # the words that name it
    idea: tuple[Idea, ...]
    when: str | None = None
    room_type: tuple[str, ...] = ()
    placing: bool = False  # it says where a thing goes, which a plan answers better
    rank: int = 0  # a lower one is taken first, wherever it stands in the request
    bought: bool = False  # it helps to choose one, so "my sofa" doesn't call it up


def subjects_in(request: str, scene: Scene) -> list[Subject]:
    """The first that the request asks about, and any listed with it. Of names that overlap, the longest counts."""
    found = [
        (match, subject)
        for subject in scene.ontology.terms(Subject).values()
        for match in re.finditer(rf"\b(?:{subject.pattern})\b", request, re.I)
        if _is_asked(subject, match, scene)
    ]
    chosen: list[Subject] = []
    end = 0
    for match, subject in sorted(found, key=lambda pair: (pair[1].rank, pair[0].start(), -pair[0].end())):
        if not chosen or (match.start() >= end and _AND.fullmatch(request, end, match.start())):
            chosen.append(subject)
            end = match.end()
    return list(dict.fromkeys(chosen))[:3]


def is_aside(request: str, start: int, end: int) -> bool:
    """Whether the thing named there is only the setting, or is settled or ruled out."""
    return bool(_SETTING.search(request[:start]) or _SETTLED.match(request, end))


def _is_asked(subject: Subject, match: re.Match[str], scene: Scene) -> bool:
    request = match.string
    if subject.rank >= 0 and is_aside(request, *match.span()):
        return False
    if subject.bought and _OWNED.search(request[: match.start()]):
        return False
    here = not subject.room_type or (scene.type and scene.type.is_a(*subject.room_type))
    return bool(here and (not subject.when or re.search(subject.when, request, re.I)))
