"""A sofa and its screen are placed apart, but neither's place is any good without one for the other."""

from collections.abc import Sequence

import numpy as np

from roomwise.rooms.boxes import Floats
from roomwise.tools.layout.anchors import Anchors
from roomwise.tools.layout.inventory import Unit

NEAREST_M, FARTHEST_M = 1.3, 3.0  # of free floor between a seat and a screen
_ASIDE_M = 0.3
_BLIND = 4.0  # what it costs a sofa to stand where no screen could face it


def pair(units: Sequence[Unit]) -> tuple[Unit, Unit] | None:
    """The widest sofa and the widest screen."""
    widest = sorted(units, key=lambda unit: -unit.frame.size[0])
    sofa = next((unit for unit in widest if unit.is_a("sofa")), None)
    screen = next((unit for unit in widest if unit.is_a("tv", "tv-stand", "projector-screen")), None)
    return (sofa, screen) if sofa and screen and sofa is not screen else None


def strain(gaps: Floats, farthest: float = FARTHEST_M) -> Floats:
    """Of watching across each gap, as a miss in metres. Too near is much the worse."""
    return np.asarray(np.maximum(gaps - farthest, 0) / 5 + 3 * np.maximum(min(NEAREST_M, farthest / 2) - gaps, 0))


def blindness(sofa: Unit, seats: Anchors, open_ahead: Floats, screen: Unit, screens: Anchors) -> Floats:
    """For each place of the sofa, the cost of the best view that any place of the screen would give it."""
    back = seats.axes.conj()[:, None]
    local = (screens.centres - seats.centres[:, None]) * back
    gaps = local.imag - (sofa.frame.size[1] + screen.frame.size[1]) / 2
    seen = ((screens.axes * back).real < -0.8) & (gaps < open_ahead[:, None])
    misses = np.maximum(np.abs(local.real) - _ASIDE_M, 0) + strain(gaps) + np.maximum(screens.costs, 0) / _BLIND
    return np.asarray(_BLIND * np.where(seen, misses, 1).min(axis=1, initial=1))
