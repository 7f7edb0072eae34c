"""What is asked of a layout, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from roomwise.rooms.geometry import Vec2
from roomwise.rooms.model import Item, Room

WishRelation = Literal[
    "opposite", "facing", "beside", "near", "under", "against", "in_front_of", "behind", "away_from", "in_corner",
    "in_middle",
]  # fmt: skip


@dataclass(frozen=True)
class Wish:
    """Such as the bed opposite the window. It is met when every subject stands so to some `to`; away from, to all."""

    subject: str  # an id or a kind
    relation: WishRelation
    to: str = "wall"  # an id, a kind, "window", "door" or "wall"
    negated: bool = False  # no subject is to stand so


@dataclass(frozen=True)
class Zone:
    """A part of the floor with one purpose. What it `holds` is drawn into it, and everything else out of it."""

    label: str
    outline: tuple[Vec2, ...]  # convex
    holds: tuple[str, ...] = ()  # ids or kinds; none, for floor that is to stay clear


@dataclass(frozen=True)
class Brief:
    """`items` are all that is to be placed. The room's other objects are kept only if they are fixed, pinned, in
    `stay`, or on or over something that is kept."""

    items: tuple[Item, ...] | None = None  # None: the room's own. One with a room object's id is that object
    stay: frozenset[str] = frozenset()  # ids. Pinned things and fixtures that have a position always stay
    wishes: tuple[Wish, ...] = ()
    profile: str | None = None  # a quality's id. Its criteria count, and its own route width is a hard limit
    zones: tuple[Zone, ...] = ()


class Span(NamedTuple):
    """The stretch of wall behind a group's middle. It runs anticlockwise, so the room is on its left."""

    start: Vec2
    end: Vec2
    role: str  # a Grouping's id
    probability: float  # a role's spans sum to 1


@dataclass(frozen=True)
class Layout:
    room: Room
    score: float  # by the ontology's rules, from 0 to 1
    met: tuple[Wish, ...] = ()
    unmet: tuple[Wish, ...] = ()
    odd: bool = False  # much farther from custom than another that was found

    @property
    def rank(self) -> tuple[int, bool, float]:
        """The lowest is shown first."""
        return len(self.unmet), self.odd, -self.score


class Unplaced(NamedTuple):
    item: Item
    why: str  # a clause: "it is longer than any free stretch of wall"


@dataclass(frozen=True)
class Solution:
    layouts: Sequence[Layout]  # best first; each holds the same items
    unplaced: Sequence[Unplaced] = ()
    standing_faults: Sequence[str] = ()  # sentences: the limits that what must stay already breaks
    evaluations: int = 0
    trace: Sequence[float] = ()  # the search's lowest cost so far, after each evaluation
