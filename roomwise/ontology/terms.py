"""The ontology's classes as Python types. A field `room_type` is read from the property `rw:roomType`."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Severity = Literal["minor", "moderate", "serious"]


class Node(BaseModel):
    model_config = ConfigDict(frozen=True)


class Source(Node):
    label: str
    url: str | None = None
    grade: Literal["primary", "secondary", "convention"] = "convention"


class Term(Node):
    """Anything with a name. `id` is the last part of its IRI, and a link to another term is that term's id."""

    id: str
    label: str
    synonyms: tuple[str, ...] = ()
    definition: str | None = None
    example: tuple[str, ...] = ()  # questions that are about it
    source: Source | None = None

    def __hash__(self) -> int:
        return hash((type(self), self.id))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.id == self.id


class Branch(Term):
    """A term in a tree. What it leaves unsaid, it inherits from its nearest ancestor that says it."""

    parents: tuple[str, ...] = ()
    lineage: tuple[str, ...] = ()  # itself, then its ancestors, nearest first

    def is_a(self, *ids: str) -> bool:
        return any(id in self.lineage for id in ids)


class Kind(Branch):
    """A kind of furniture or fitting. Sizes are typical ones, in metres."""

    width: float | None = None
    depth: float | None = None
    height: float | None = None
    mount: Literal["floor", "flat", "surface", "wall", "ceiling"] = "floor"  # flat: walked on, like a rug
    elevation: float | None = None  # typical height of the underside, for wall-mounted kinds
    fixed: bool = False  # plumbed, wired or built in
    soft: bool = False
    seats: int = 0
    lumens: float | None = None
    tucks_under: tuple[str, ...] = ()
    cost: int = 2  # 1 (a cushion) to 4 (a sofa)

    @property
    def size(self) -> tuple[float, float, float] | None:
        return (self.width, self.depth, self.height) if self.width and self.depth and self.height else None


class RoomType(Branch):
    habitable: bool = True
    essential: tuple[str, ...] = ()  # kinds
    usual: tuple[str, ...] = ()  # kinds
    telltale: tuple[str, ...] = ()  # kinds that give the type away


class Material(Branch):
    hex: str | None = None
    natural: bool = False
    soft: bool = False
    glossy: bool = False
    warmth: int = 0  # -1 cold to the eye and hand, 1 warm
    goes_with: tuple[str, ...] = ()  # materials


class Colour(Term):
    hex: str
    basic: bool = False  # one of the dozen everyday colour words
    decor: bool = False  # a name that a decorator would use, fit to describe or suggest a colour
    family: tuple[str, ...] = ()  # the basic colours that people would also call it


class Style(Term):
    colour: tuple[str, ...] = ()
    material: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()


class Criterion(Term):
    """One thing that can be measured and judged: a measure, what to take it on, and the range that is good."""

    question: str
    measure: str
    subject: tuple[str, ...] = ()  # kinds, or "door", "window"
    target: tuple[str, ...] = ()
    excluding: tuple[str, ...] = ()  # kinds left out of the subjects
    ignoring: tuple[str, ...] = ()  # kinds that are never in the way, or never a target
    room_type: tuple[str, ...] = ()  # empty: any room
    option: tuple[str, ...] = ()  # the measure's own switches
    parameter: float | None = None  # the measure's own number
    min: float | None = None
    max: float | None = None
    tolerance: float = 0.0  # a miss by up to this much is neutral
    severity: Severity = "minor"
    limit: float | None = None  # a second tier: a value past this is serious
    general: bool = False  # checked for everyone, not only through a quality that names it
    good: str
    bad: str
    worst: str | None = None  # the sentence for a value past the limit
    topic: str  # "the walkways": how an answer's first sentence names it
    guideline: str | None = None  # the rule as a sentence, for when there is no room to measure


class Dependency(Node):
    """A criterion, or another quality, and how much it counts."""

    on: str
    weight: float = 1.0


class Quality(Term):
    """`label` completes "the room is …"; `antonyms` are the words for its lack."""

    antonyms: tuple[str, ...] = ()
    depends_on: tuple[Dependency, ...]
    profile: bool = False  # for particular people, such as wheelchair users
    caveat: str | None = None  # what a room's data can't show


class Dimension(Term):
    """A scale on which a room's look is rated. One with no gauge is subjective."""

    less: str  # completes "it looks …"
    more: str
    gauge: tuple[str, ...] = ()  # measurements of a picture's pixels
    low: tuple[str, ...] = ()  # sentences for SigLIP2
    high: tuple[str, ...] = ()
    middle: float = 0.0  # how far an ordinary room leans to `high`, in logits


class Intent(Term):
    """A sort of question, learnt from its examples."""


class Cue(Term):
    """Words that fill a slot in a question: "how tall" asks for the attribute `height`."""

    slot: str
    means: str
    least: bool = False
