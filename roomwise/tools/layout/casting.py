"""Gives a vaguely labelled piece its part: by its size, by what stands on it, and by what else the room holds.

The rules read a box by its neighbours. A layout can't rest on that alone, since a piece may stand badly or nowhere.
"""

import math
from collections.abc import Sequence

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Term
from roomwise.rooms.roles import Piece


class Casting(Term):
    """A part for a piece that fits every condition given. The lowest rank has first choice."""

    of: tuple[str, ...]  # these very kinds, and not their subkinds
    becomes: str
    overrules: tuple[str, ...] = ()  # what the rules may have read such a piece as
    rank: int = 0
    min_height: float = 0.0
    max_height: float = math.inf
    min_side: float = 0.0  # the footprint's shorter side
    max_side: float = math.inf
    min_length: float = 0.0  # its longer one
    max_length: float = math.inf
    carrying: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # the room holds at least `count` pieces of these kinds
    excluding: tuple[str, ...] = ()  # from that count
    count: int = 1
    among: tuple[str, ...] = ()  # and they are the greater part of these
    most: int | None = None  # the part is filled once the room has this many


def cast(ontology: Ontology, loads: dict[Piece, list[Piece]], everything: Sequence[Piece]) -> None:
    """Changes the kind of some of the pieces in `loads`, which has what each carries. The largest choose first."""
    pieces = sorted(loads, key=lambda piece: -piece.whole.footprint.area)
    for part in sorted(ontology.terms(Casting).values(), key=lambda part: part.rank):
        for piece in pieces:
            if _suits(part, piece, loads[piece]) and _is_wanted(part, everything):
                piece.kind = kind = ontology.kinds[part.becomes]
                piece.lineage = frozenset(kind.lineage)


def _suits(part: Casting, piece: Piece, load: Sequence[Piece]) -> bool:
    (short, long), height = sorted(piece.whole.size[:2]), piece.whole.size[2]
    sized = part.min_side <= short <= part.max_side and part.min_length <= long <= part.max_length
    labelled = piece.thing.kind if piece.is_a(*part.overrules) else piece.kind
    laden = not part.carrying or any(one.is_a(*part.carrying) for one in load)
    return (
        bool(labelled and labelled.id in part.of) and sized and part.min_height <= height <= part.max_height and laden
    )


def _is_wanted(part: Casting, everything: Sequence[Piece]) -> bool:
    company = sum(piece.is_a(*part.given) and not piece.is_a(*part.excluding) for piece in everything)
    filled = part.most is not None and sum(piece.is_a(part.becomes) for piece in everything) >= part.most
    least = max(part.count, sum(piece.is_a(*part.among) for piece in everything) // 2 + 1)
    return (not part.given or company >= least) and not filled
