"""What a request is about, such as a rug or a bare wall, as the files in ttl/decorating give the subjects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from roomwise.models.encoder import Meanings
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind, Node, RoomType, Style, Term
from roomwise.tools.decorating.roles import ON_ROOM, is_aside, is_background, is_had, is_wanted, wished_styles
from roomwise.tools.findings import Context

_OBJECT = re.compile(r"\b(?:with|for|decorate|style) (?:my|our|th(?:is|ese|e)) ((?:\w+ ?){1,3})(?=[?.!]|$)", re.I)
_PHOTOS = re.compile(
    r"(?:pic|picture|photo|image|album|drawing|post|furni\w+?|decor\w*?|thing|light|painting|canvas|accessor\w+?)s?",
    re.I,
)
_OWNED = re.compile(r"\b(?:my|our|the|this|these|got|bought|have)(?: \w+){0,3} $", re.I)
_AND = re.compile(r"(?:[ /]\w+){0,2}(?:,|/|,? (?:and|or|&|\+|plus)) ?(?:(?!with\b)\w+ ){0,4}", re.I)
_SAME = 0.6  # how near in meaning unknown words must be to a subject's name
_MOST = 5


class Idea(Node):
    """A sentence whose {fields} are filled from the room. It is left out if it names a thing that isn't there."""

    text: str
    group: str | None = None  # of alternatives, only the first that suits is given
    when: str | None = None  # a pattern that the request must match
    unless: str | None = None  # one that it must not
    needs: tuple[Literal["paint", "drill", "landlord"], ...] = ()
    case: tuple[Literal["renting", "small", "window", "windowless", "soft", "owned", "new"], ...] = ()
    adds: tuple[str, ...] = ()  # kinds that the room must lack
    style: tuple[str, ...] = ()
    room_type: tuple[str, ...] = ()
    not_in: tuple[str, ...] = ()


class Subject(Term):
    pattern: str | None = None  # the words that name it
    kind: tuple[str, ...] = ()  # it is the subject of these kinds, and of those below them that have none nearer
    idea: tuple[Idea, ...]
    also: tuple[str, ...] = ()  # subjects whose ideas follow its own
    when: str | None = None
    room_type: tuple[str, ...] = ()
    placing: bool = False  # it says where a thing goes, which a plan answers better
    rank: int = 0  # a lower one is taken first, wherever it stands in the request
    bought: bool = False  # it helps to choose one, so "my sofa" doesn't call it up
    implied: tuple[str, ...] = ()  # types of room in which a request that names nothing is about it
    stance: bool = False  # it is a question that can be put about any thing, such as whether one is needed


@dataclass(frozen=True)
class Topic:
    """A subject as one request names it."""

    subject: Subject
    start: int
    end: int
    kind: Kind | None = None
    style: Style | None = None

    @property
    def is_named(self) -> bool:
        return self.end > self.start


def topics_in(request: str, context: Context) -> list[Topic]:
    """The first that the request asks about, and any listed with it or asked about in their own right."""
    found = [*_named(request, context)]
    found += [t for t in _inherited(request, context) if not any(_holds(other, t) for other in found)]
    found = [topic for topic in found if _is_asked(topic, request, context)] or [*_nearest(request, context)]
    found = found or [*_implied(context)][:1]
    if any(topic.style for topic in found):  # a style says how the room as a whole should look
        found = [topic for topic in found if topic.style or topic.kind or topic.subject.rank < 1]
    chosen: list[Topic] = []
    for topic in sorted(found, key=lambda t: (t.subject.rank, not is_wanted(request, t.start, t.end), t.start, -t.end)):
        if any(_overlap(topic, other) or topic.subject is other.subject for other in chosen):
            continue
        listed = any(_AND.fullmatch(request, a.end, b.start) for o in chosen for a, b in ((o, topic), (topic, o)))
        if not chosen or (listed and topic.subject.rank <= 2) or topic.style:
            chosen.append(topic)
    return chosen[:_MOST]


def subject_of(kind: Kind, ontology: Ontology) -> Subject | None:
    subjects = ontology.terms(Subject).values()
    return next((subject for id in kind.lineage for subject in subjects if id in subject.kind), None)


def _holds(one: Topic, other: Topic) -> bool:
    return one.start <= other.start and other.end <= one.end and not one.subject.stance


def _overlap(one: Topic, other: Topic) -> bool:
    return one.start < other.end and other.start < one.end


def _things(request: str, ontology: Ontology) -> Iterator[tuple[int, int, Kind]]:
    """Less the words that are as often something else, such as "pictures" of the room."""
    for mention in ontology.lexicon.link(request, typos=False):
        if (kind := mention.get(Kind)) and not mention.get(RoomType) and not _PHOTOS.fullmatch(mention.text):
            yield mention.start, mention.end, kind


def _named(request: str, context: Context) -> Iterator[Topic]:
    ontology = context.scene.ontology
    subjects, things = ontology.terms(Subject), [*_things(request, ontology)]
    for subject in subjects.values():
        for match in re.finditer(rf"\b(?:{subject.pattern})\b", request, re.I) if subject.pattern else ():
            topic = Topic(subject, *match.span())
            inside = [kind for start, end, kind in things if topic.start < end and start < topic.end]
            if any(_is_part(topic, *thing, ontology) for thing in things):
                continue
            before = [kind for _, end, kind in things if end <= topic.start and subject.stance]
            after = [kind for start, _, kind in things if 0 <= start - topic.end < 30 and subject.stance]
            yield replace(topic, kind=next(iter([*inside, *after, *before[::-1]]), None))
    if styles := wished_styles(request, ontology):
        mention = next(m for m in ontology.lexicon.link(request) if styles[-1] in m.terms)
        yield Topic(subjects["style"], mention.start, mention.end, style=styles[-1])


def _is_part(topic: Topic, start: int, end: int, kind: Kind, ontology: Ontology) -> bool:
    """Whether its name is only the first word of another thing's, as "desk" is in "desk lamp"."""
    return start == topic.start and topic.end < end and subject_of(kind, ontology) is not topic.subject


def _inherited(request: str, context: Context) -> Iterator[Topic]:
    """Any kind has the subject of its nearest ancestor. Many are named in passing, so it must be the thing wanted."""
    for start, end, kind in _things(request, context.scene.ontology):
        if subject := subject_of(kind, context.scene.ontology):
            topic = Topic(subject, start, end, kind)
            if (kind.id in subject.kind and not subject.rank) or is_wanted(request, start, end):
                yield topic


def _nearest(request: str, context: Context) -> Iterator[Topic]:
    """By meaning, for a thing that the lexicon has no name for."""
    ontology, match = context.scene.ontology, _OBJECT.search(request)
    if match and not ontology.lexicon.link(match[1]) and not ON_ROOM.search(f"help {match[1]}"):
        subjects = {id: s for id, s in ontology.terms(Subject).items() if s.kind and not s.rank}
        near = Meanings({id: [s.label] for id, s in subjects.items()}, context.encoder).nearness(f"the {match[1]}")
        if near[best := max(near, key=near.__getitem__)] > _SAME:
            yield Topic(subjects[best], *match.span(1))


def _implied(context: Context) -> Iterator[Topic]:
    room = context.scene.type
    for id in room.lineage if room else ():
        subjects = context.scene.ontology.terms(Subject).values()
        yield from (Topic(subject, 0, 0) for subject in subjects if id in subject.implied)


def _is_asked(topic: Topic, request: str, context: Context) -> bool:
    subject, room = topic.subject, context.scene.type
    if subject.stance and not topic.kind:
        return False
    if subject.rank >= 0 and not topic.style and is_aside(request, topic.start, topic.end):
        return False
    if (
        topic.kind
        and not (topic.kind.fixed or subject.stance or subject.rank < 0)
        and is_had(request, topic.start, topic.end)
    ):
        return False
    if subject.bought and _OWNED.search(request[: topic.start]):
        return False
    if subject.rank == 0 and is_background(request, topic.start, topic.end):
        return False
    here = not subject.room_type or (room and room.is_a(*subject.room_type))
    return bool(here and (not subject.when or re.search(subject.when, request, re.I)))
