"""Where each group of furniture might stand, by the layout classifier. These seed the search."""

from functools import cache

import numpy as np

from roomwise.models.layout import BARE, PARTS, Classifier, Plan
from roomwise.models.layout.walls import Ring
from roomwise.rooms.scene import Scene
from roomwise.tools.layout.brief import Span

_CANDIDATES = 12  # for each role
_UNLIKELY = 0.1  # of the role's likeliest span


def propose(scene: Scene) -> list[Span]:
    """Several spans for each role, likeliest first, from the room's walls, openings and type alone."""
    if not scene.floor:
        return []
    classifier = _shipped()
    ring, labels, parts = classifier.label([Plan(Ring.of(scene.room), scene.type.lineage if scene.type else ())])[0]
    ends = ring.starts[:, None] + ring.runs[:, None] * np.linspace(0, 1, PARTS + 1)
    starts, stops = (np.c_[side.real.ravel(), side.imag.ravel()].tolist() for side in (ends[:, :-1], ends[:, 1:]))
    spans = []
    for column, role in enumerate(classifier.labels):
        if role == BARE:
            continue
        chances = (labels[:, column, None] * parts[:, column]).ravel()
        best = np.argsort(-chances, kind="stable")[:_CANDIDATES]
        best = best[chances[best] >= _UNLIKELY * chances.max()]
        shares = (chances[best] / chances[best].sum()).tolist()
        spans += [Span(tuple(starts[n]), tuple(stops[n]), role, share) for n, share in zip(best, shares, strict=True)]
    return spans


@cache
def _shipped() -> Classifier:
    return Classifier()
