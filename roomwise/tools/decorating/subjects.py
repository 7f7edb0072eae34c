"""What a request is about, such as a rug or a bare wall, as the files in ttl/decorating give the subjects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from roomwise.models.encoder import Meanings
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind, Node, RoomType, Style, Term
from roomwise.tools.findings import Context

# What stands before a thing that is only the setting, or is ruled out; and after one that is settled.
_SETTING = re.compile(
    r"\b(?:(?:(?:go(?:es)?|works?|pairs?)(?: \w+)? with|match\w*|compl[ei]ment\w*|next to|beside|near|not|without"
    r"|instead of|besides|other than|keep\w*|love|no more|(?:don'?t|do not) want)"
    r"(?: (?!but\b|and\b|what\b|how\b|for\b|to\b|sure\b)[\w/']+){0,4}"
    r"|(?:already (?:have|got)|room with)(?: [\w/']+){0,4}) $",
    re.I,
)
_SETTLED = re.compile(r" (?:arrived|came|(?:is|are) (?:staying|coming)|(?:ha\w+ to )?stays?)\b", re.I)
_SHUNNED = re.compile(
    r"\b(without|not|don['’]?t|no|less|too|hate|avoid\w*|rid of|away from|(tired|sick|afraid) of|anything but)"
    r"\s+((?!but\b|sure\b|idea\b)\w+\s+){0,4}\W?$",
    re.I,
)
# What stands before, or after, the very thing that help is wanted with.
_WANTED = re.compile(
    r"\b(?:(?:help|advice|ideas?|suggestions?|recommendations?|tips|thoughts|opinions?|do|done|put|go)(?: me| us)?"
    r" (?:with|for|on|about|in|to)|\w*(?:decorat|styl|updat|choos|improv|replac|disguis|hid|plac|arrang)"
    r"(?:e|ing)"
    r"|(?:pick|dress|fill|fix|cover|add|get|need|want|paint|display|incorporate|pair|find|put|hang)(?:ing)?"
    r"(?: up| out)?"
    r"|(?:kind|type|sort|style|size|top) of|above|what|which|looking for|suggest|recommend|make)"
    r"(?: (?:an?|the|my|our|this|that|these|those|some))?(?: (?!(?:to|with|in|of|for|and|I|is|you)\b)[\w'-]+){0,2} $",
    re.I,
)
_TOPIC = re.compile(r" (?:\w+ )?(?:ideas?|suggestions?|help|advice|recommendations?|options?|dilemma|question)\b", re.I)
_OBJECT = re.compile(r"\b(?:with|for|decorate|style) (?:my|our|th(?:is|ese|e)) ((?:\w+ ?){1,3})(?=[?.!]|$)", re.I)
_ON_ROOM = re.compile(r"\b(?:help|advice|ideas?|suggestions?)\b[^.?!]*\b(?:\w*room|apartment|studio|office)\b", re.I)
_PRONOUN = re.compile(r"\b(?:it|them|one|there)\b", re.I)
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


def is_aside(request: str, start: int, end: int) -> bool:
    """Whether the thing named there is only the setting, or is settled or ruled out."""
    return bool(_SETTING.search(request[:start]) or _SETTLED.match(request, end))


def is_wanted(request: str, start: int, end: int) -> bool:
    return bool(_WANTED.search(request[:start]) or _TOPIC.match(request, end))


def wished_styles(text: str, ontology: Ontology) -> list[Style]:
    mentions = (m for m in ontology.lexicon.link(text) if not _SHUNNED.search(text[: m.start]))
    return [style for mention in mentions if (style := mention.get(Style))]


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
            before = [kind for _, end, kind in things if end <= topic.start and subject.stance]
            after = [kind for start, _, kind in things if 0 <= start - topic.end < 30 and subject.stance]
            yield replace(topic, kind=next(iter([*inside, *after, *before[::-1]]), None))
    if styles := wished_styles(request, ontology):
        mention = next(m for m in ontology.lexicon.link(request) if styles[-1] in m.terms)
        yield Topic(subjects["style"], mention.start, mention.end, style=styles[-1])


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
    if match and not ontology.lexicon.link(match[1]) and not _ON_ROOM.search(f"help {match[1]}"):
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
    if subject.bought and _OWNED.search(request[: topic.start]):
        return False
    if subject.rank == 0 and is_background(request, topic.start, topic.end):
        return False
    here = not subject.room_type or (room and room.is_a(*subject.room_type))
    return bool(here and (not subject.when or re.search(subject.when, request, re.I)))


def is_background(request: str, start: int, end: int) -> bool:
    """Whether the thing named there is only told of, while another sentence asks for help with the whole room."""
    plea = _ON_ROOM.search(request)
    if not plea or is_wanted(request, start, end) or _PRONOUN.search(plea[0]):
        return False
    return bool(re.search(r"[.!]", request[end : plea.start()]))
