"""How furniture customarily stands together, as ttl/groupings.ttl gives it."""

from collections.abc import Collection
from typing import Literal

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Term
from roomwise.tools.layout.brief import WishRelation

Arrangement = Literal["beside", "ahead", "across", "seat", "round", "run"]


class Grouping(Term):
    """A role that a piece and its attendants play. Those that are `proposed` are the layout classifier's labels."""

    kind: tuple[str, ...]  # of the lead piece
    rank: int  # the lowest is placed first, and left out last
    stands: Literal["wall", "corner", "open", "anywhere"] = "wall"
    fronted: bool = False  # used from its front, which a route must reach
    proposed: bool = False


class Attendance(Term):
    """Where pieces of one `kind` stand round a lead piece of a kind in `to`."""

    kind: tuple[str, ...]
    to: tuple[str, ...]
    excluding: tuple[str, ...] = ()
    arrangement: Arrangement
    gap: float = 0.0
    count: int = 1
    rank: int = 0  # the lowest has first choice of the pieces
    bond: float = 1.0  # the cost of each that has to stand elsewhere


class Affinity(Term):
    """A standing wish, where the room has both kinds."""

    kind: tuple[str, ...]
    excluding: tuple[str, ...] = ()
    relation: WishRelation
    to: tuple[str, ...] = ()  # none: the walls
    weight: float
    within: float | None = None  # for a view: no farther than this, and with nothing in the way


def groupings(ontology: Ontology) -> list[Grouping]:
    return sorted(ontology.terms(Grouping).values(), key=lambda grouping: grouping.rank)


def roles(ontology: Ontology) -> list[str]:
    """The layout classifier's labels, besides the one for bare wall."""
    return [grouping.id for grouping in groupings(ontology) if grouping.proposed]


def grouping_of(ontology: Ontology, lineage: Collection[str]) -> Grouping:
    """The grouping that names the nearest of a kind's lineage."""
    every = groupings(ontology)
    return next(grouping for kind in (*lineage, "thing") for grouping in every if kind in grouping.kind)
