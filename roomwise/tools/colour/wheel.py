"""Where hues sit on the HSV wheel: their span, their scheme and the Matsuda template that holds them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomwise.rooms.geometry import turn

_SCHEMES = {
    "complementary": (0, 180),
    "split-complementary": (0, 150, 210),
    "triadic": (0, 120, 240),
    "square": (0, 90, 180, 270),
}
_SLACK = 22.0  # how far a hue may stray from a scheme's spoke; the schemes themselves set no tolerance
_TURNS = np.arange(360.0)[:, None, None]


class Template(NamedTuple):
    name: str
    shape: str
    sectors: tuple[tuple[float, float], ...]  # width and centre


# Cohen-Or et al. 2006, narrowest first.
TEMPLATES = (
    Template("i", "one narrow band", ((18, 0),)),
    Template("I", "two narrow bands on opposite sides", ((18, 0), (18, 180))),
    Template("V", "one quarter", ((93.6, 0),)),
    Template("L", "a broad band and an accent to one side", ((18, 0), (79.2, 90))),
    Template("L", "a broad band and an accent to one side", ((18, 0), (79.2, -90))),
    Template("Y", "a broad band and an accent on the opposite side", ((93.6, 0), (18, 180))),
    Template("T", "one half", ((180, 0),)),
    Template("X", "two broad bands on opposite sides", ((93.6, 0), (93.6, 180))),
)


def apart(one: float, other: float) -> float:
    return abs(turn(one - other))


def span(hues: Sequence[float]) -> float:
    """The shortest arc that holds every hue."""
    ring = sorted(hues)
    return 360 - max(b - a for a, b in pairwise([*ring, ring[0] + 360])) if len(ring) > 1 else 0.0


def scheme_of(hues: Sequence[float]) -> str:
    if not hues:
        return "neutral"
    for widest, name in ((15, "monochromatic"), (60, "analogous"), (100, "loosely analogous")):
        if span(hues) <= widest:
            return name
    for name, spokes in _SCHEMES.items():
        near = _arcs(hues, spokes) <= _SLACK
        # At some rotation, every hue has a spoke and every spoke has a hue.
        if any(near.max(axis=2).min(axis=1) & near.max(axis=1).min(axis=1)):
            return name
    return "mixed"


def best_template(hues: Sequence[float], weights: Sequence[float]) -> tuple[Template, float]:
    """The narrowest template that fits best, and the weighted mean arc by which the hues miss it."""
    fits = []
    for template in TEMPLATES:
        widths, centres = zip(*template.sectors, strict=True)
        outside = np.maximum(_arcs(hues, centres) - np.array(widths) / 2, 0).min(axis=2)
        fits.append((template, float(np.average(outside, axis=1, weights=weights).min())))
    return min(fits, key=lambda fit: round(fit[1], 1))


def _arcs(hues: Sequence[float], spokes: Sequence[float]) -> NDArray[np.float64]:
    """The arc from each hue to each spoke, indexed by rotation, hue and spoke."""
    arcs: NDArray[np.float64] = np.abs((np.array(hues)[:, None] - np.array(spokes) - _TURNS + 180) % 360 - 180)
    return arcs
