"""The table of general measurements that the ontology's criteria name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from roomwise.ontology.terms import Criterion
from roomwise.rooms.geometry import Vec2
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Swatch


@dataclass(frozen=True)
class Reading:
    """One measurement. A criterion's sentences can use {value}, {min}, {max}, {subject}, {other} and `words`."""

    value: float
    things: Sequence[Thing] = ()  # the subject first, then what it was measured to
    words: dict[str, str] = field(default_factory=dict)
    line: tuple[Vec2, Vec2] | None = None
    palette: Sequence[Swatch] = ()
    assumptions: Sequence[str] = ()  # noun phrases: "a typical size for the bed"
    figures: dict[str, tuple[float, str | None]] = field(default_factory=dict)  # more slots: a value and its unit


@dataclass(frozen=True)
class Unknown:
    """The criterion applies, but a fact is missing. `what` is a noun phrase: "the lamps"."""

    what: str


Readings = Iterable[Reading | Unknown]
Take = Callable[[Scene, Criterion], Readings]


@dataclass(frozen=True)
class Measure:
    tool: str
    unit: str | None
    take: Take  # yields nothing where the criterion doesn't apply
    spatial: bool  # it rests on shapes and places alone


MEASURES: dict[str, Measure] = {}


def measure(tool: str, unit: str | None, spatial: bool = False) -> Callable[[Take], Take]:
    """Makes a function available to Turtle as `rw:measure "its-name"`."""

    def register(take: Take) -> Take:
        MEASURES[take.__name__.replace("_", "-")] = Measure(tool, unit, take, spatial)
        return take

    return register


def is_spatial(criterion: Criterion) -> bool:
    return MEASURES[criterion.measure].spatial


def names(things: Sequence[Thing]) -> tuple[str, str]:
    """What a sentence calls the subject, and the thing that it was measured to: the wall, if there is none."""
    subject, other, *_ = [*(f"the {thing.name}" for thing in things), "the wall", "the wall"]
    return subject, other.replace("the ", "the other ", 1) if things and other == subject else other


def subjects(scene: Scene, criterion: Criterion) -> list[Thing]:
    return [thing for thing in scene.of(*criterion.subject) if not thing.is_a(*criterion.excluding)]
