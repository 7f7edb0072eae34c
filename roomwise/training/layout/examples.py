"""Reads the classifier's labels off a furnished room."""

from typing import NamedTuple

import numpy as np
import shapely

from roomwise.models.layout import BARE, PARTS, Plan
from roomwise.models.layout.cuts import LongWall
from roomwise.models.layout.walls import Floats, Integers, Ring
from roomwise.ontology import Ontology
from roomwise.rooms.geometry import Box, Side
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.layout.customs import grouping_of, roles

_AGAINST = 0.6  # the widest gap behind a piece that still belongs to that wall
_SIDES: dict[Side, float] = {"back": 0.0, "front": 0.3, "left": 0.35, "right": 0.35}  # added to the gap on that side
_HUNG = 1.2  # what starts higher than this takes no wall from furniture
_NEAR = 0.5  # from a group's end, for a candidate to be the cut there


class Stand(NamedTuple):
    """A group's lead piece against a wall."""

    label: int
    point: complex  # on the wall, behind its middle
    width: float  # along the wall


class Example(NamedTuple):
    plan: Plan
    stands: list[Stand]

    def cuts(self, wall: LongWall) -> Integers:
        """1 for each stop that is nearest to where one group gives way to another or to bare wall. The end is one."""
        cuts, (segments, along) = np.zeros(len(wall.stops), np.int64), self._on(self.plan.ring)
        here = [(along[n], stand) for n, stand in enumerate(self.stands) if segments[n] == wall.segment]
        for middle, stand in here:
            for way in (-1, 1):
                end = middle + way * stand.width / 2
                beyond = end + way * _NEAR
                continued = any(s.label == stand.label and abs(at - beyond) < s.width / 2 + 0.2 for at, s in here)
                if not continued and (off := np.abs(wall.stops - end)).min() < _NEAR < end:
                    cuts[off.argmin()] = 1
        cuts[-1] = 1
        return cuts

    def shares(self, ring: Ring, labels: int) -> Floats:
        """(segments, labels, PARTS). Groups whose middles are on one segment share it, by their widths."""
        shares = np.zeros((len(ring), labels, PARTS))
        for stand, segment, along in zip(self.stands, *self._on(ring), strict=True):
            shares[segment, stand.label, int(np.clip(along / ring.lengths[segment] * PARTS, 0, PARTS - 1))] += (
                stand.width
            )
        shares[~shares.any(axis=(1, 2)), 0] = 1
        shares /= shares.sum(axis=(1, 2), keepdims=True)
        return shares

    def _on(self, ring: Ring) -> tuple[Integers, Floats]:
        """The segment of each stand, and how far along it."""
        points = np.array([stand.point for stand in self.stands], np.complex128)
        segments = ring.distances(points).argmin(axis=1)
        return segments, ring.local(points).real[np.arange(len(points)), segments]


def labels(ontology: Ontology) -> list[str]:
    return [BARE, *roles(ontology)]


def example(room: Room, ontology: Ontology) -> Example:
    scene, ring, names = Scene(room, ontology), Ring.of(room), labels(ontology)
    roled = [(grouping_of(ontology, t.kind.lineage).id, t.box) for t in scene.objects if t.kind and t.box]
    leads = [(role, box) for role, box in roled if role in names and box.bottom < _HUNG]
    stands = []
    for role, box in leads:
        middle = shapely.Point(box.xy)  # a drawer in its chest, or a sink in its worktop, is no group of its own
        inside = any(other.footprint.area > box.footprint.area and other.footprint.covers(middle) for _, other in leads)
        if not inside and (against := _against(box, ring)):
            stands.append(Stand(names.index(role), *against))
    return Example(Plan(ring, scene.type.lineage if scene.type else ()), stands)


def _against(box: Box, ring: Ring) -> tuple[complex, float] | None:
    """The wall behind a piece; failing that, the one that it stands sideways or backwards to."""
    middle, headings = complex(*box.xy), np.array([complex(*box.outward(side)) for side in _SIDES])
    far = ring.cast(np.full(len(_SIDES), middle), headings)[1]
    width, depth, _ = box.size
    gaps = np.maximum(far - np.array([depth, depth, width, width]) / 2, 0) + list(_SIDES.values())
    side = int(gaps.argmin())
    if gaps[side] > _AGAINST:
        return None
    return middle + far[side] * headings[side], max(width if side < 2 else depth, 0.01)
