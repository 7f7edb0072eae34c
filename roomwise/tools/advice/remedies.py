"""The ontology's remedies, and what the generators make of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Criterion, Kind, Term
from roomwise.rooms.changes import Change
from roomwise.rooms.relations import Relation
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context, Finding, Swatch

Op = Literal["move", "turn", "remove", "add", "recolour", "relight"]
How = Literal[
    "slide", "relocate", "lift", "turn", "hinge", "remove", "clear", "add", "furnish", "replace",
    "recolour", "relight", "tip",
]  # fmt: skip


class Remedy(Term):
    """What can be done about some criteria. docs/advice.md explains the fields."""

    mends: tuple[str, ...] = ()
    how: tuple[How, ...]
    kind: tuple[str, ...] = ()
    room_type: tuple[str, ...] = ()
    not_in: tuple[str, ...] = ()
    relation: Relation | None = None
    to: tuple[str, ...] = ()
    count: int = 1
    companion: tuple[str, ...] = ()
    size: tuple[str, ...] = ()  # "width depth", in metres
    imperial_size: tuple[str, ...] = ()
    surface: Literal["wall", "floor", "ceiling"] | None = None
    shades: str | None = None
    material: str | None = None
    lumens: tuple[float, ...] = ()
    cost: int | None = None
    landlord: bool = False
    always: bool = False
    sentence: str | None = None
    somewhere: str = ""  # the place, in a room with no plan
    result: str | None = None
    reason: str | None = None

    def suits(self, scene: Scene) -> bool:
        room = scene.type
        return bool(room and room.is_a(*self.room_type)) if self.room_type else not (room and room.is_a(*self.not_in))


class Shades(Term):
    """Colours that pull a room one way, such as warmer or quieter."""

    colour: tuple[str, ...]


class Gauge(Term):
    """What a sentence calls a measure's number. Its id is the measure's, or the material trait's."""


class Enquiry(Term):
    """How to ask for a missing fact. Its label is the phrase that a measure uses for that fact."""

    question: str
    weight: float = 1.0  # lower for what is hard to answer, or seldom changes the advice


@lru_cache(maxsize=4096)
def remedies_for(ontology: Ontology, criterion: Criterion) -> list[Remedy]:
    return [remedy for remedy in ontology.terms(Remedy).values() if criterion.id in remedy.mends]


def recipe_for(scene: Scene, kind: Kind) -> Remedy:
    """The remedy that says how to add this kind, or a more particular one; else a plain one."""
    adding = [r for r in scene.ontology.terms(Remedy).values() if "add" in r.how and r.kind and r.suits(scene)]
    kinds = scene.ontology.kinds
    exact = (remedy for remedy in adding if remedy.kind[0] == kind.id)
    usual = scene.type.usual if scene.type else ()
    adding = sorted(adding, key=lambda remedy: remedy.kind[0] not in usual)
    narrower = (remedy for remedy in adding if kinds[remedy.kind[0]].is_a(kind.id))
    return (
        next(exact, None) or next(narrower, None) or Remedy(id=kind.id, label=kind.label, how=("add",), kind=(kind.id,))
    )


@dataclass(frozen=True)
class Job:
    """One remedy, to be worked out for one finding."""

    context: Context
    remedy: Remedy
    criterion: Criterion | None
    finding: Finding | None
    later: Scene  # the room once the advice chosen so far is taken
    only: tuple[Thing, ...] = ()  # the things that were asked about
    kelvin: float = 2700.0

    @property
    def scene(self) -> Scene:
        return self.context.scene

    @property
    def things(self) -> list[Thing]:
        return [self.scene.things[id] for id in (self.finding.objects if self.finding else ())]


@dataclass(frozen=True)
class Proposal:
    op: Op
    remedy: Remedy
    changes: list[Change]
    action: Callable[[], str]  # worded only if it is chosen
    cost: int = 0
    sort: str = ""  # two proposals of one sort are too alike to offer together
    rests_on: frozenset[str] = frozenset()  # things that must stay where they are
    palette: list[Swatch] = field(default_factory=list)
    upheaval: float = 0.0  # the share of its gain that the bother cancels

    @property
    def touched(self) -> set[str]:
        """Ids, and the room's own fields."""
        return {name for c in self.changes for name in (c.fields if c.target == "room" else [c.target])}
