"""Makes a room of a sketch: each unit with its cargo, and then the rugs, pictures and other trimmings."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from roomwise.rooms.boxes import xy
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box
from roomwise.rooms.model import Item, Room
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene
from roomwise.tools.layout import anchors
from roomwise.tools.layout.inventory import Unit
from roomwise.tools.layout.site import TOUCH_M, footprints
from roomwise.tools.layout.sketches import Sketches
from roomwise.tools.layout.slots import Ground
from roomwise.tools.placing import spots

_BACKED_M = 0.12


class Dressing:
    def __init__(self, ground: Ground, sketch: Sketches) -> None:
        self._ground, self._inventory, self._site = ground, ground.inventory, ground.site
        self._frames = {
            unit: Box((*xy(centre), 0.0), unit.frame.size, float(np.angle(axis, deg=True)))
            for unit, centre, axis, present in zip(
                sketch.cast.units, sketch.centres[0], sketch.axes[0], sketch.present[0], strict=True
            )
            if present and not unit.stays
        }
        self.boxes = {piece: self._carried(piece, unit) for unit in self._frames for piece in unit.pieces}

    def room(self) -> Room:
        """Its objects keep their order."""
        staying = set(self._inventory.staying)
        pieces = (piece for piece in self._inventory.space.pieces if piece in staying or piece in self.boxes)
        objects = tuple(self._item(piece) for piece in pieces)
        return self._inventory.scene.room.model_copy(update={"objects": objects})

    def trim(self) -> None:
        """A trimming for which there is no place is left out of `boxes`."""
        for piece, host in self._inventory.trimmings:
            if box := next((box for box in self._places(piece, host) if self._fits(piece, box)), None):
                self.boxes[piece] = box

    def _carried(self, piece: Piece, unit: Unit) -> Box:
        return piece.whole.carried(unit.frame, self._frames[unit])

    def _item(self, piece: Piece) -> Item:
        item = piece.thing.item
        assert item
        if not (box := self.boxes.get(piece)):
            return item
        basis, sources = (
            {k: v for k, v in known.items() if k not in ("center", "yaw")} for known in (item.basis, item.sources)
        )
        center = tuple(round(float(value), 4) + 0.0 for value in box.center)
        fields = {"center": center, "yaw": round(box.yaw, 3) % 360, "basis": basis, "sources": sources, "placed": ()}
        return item.model_copy(update=fields)

    def _places(self, piece: Piece, host: Unit | None) -> Iterator[Box]:
        """Where it would be best, first."""
        scene, size = Scene(self.room(), self._inventory.scene.ontology), piece.whole.size
        wanted = self._carried(piece, host) if host and host in self._frames else piece.whole
        if host and host in self._frames and piece.mount == "flat":
            yield from self._pulled_in(_squared(wanted, self._frames[host], host.is_a("sofa")))
        elif host:
            yield wanted
        home = next((shape for zone, shape in self._ground.zones if piece.is_a(*zone.holds)), None)
        if home and not host:
            wanted = replace(wanted, center=(home.centroid.x, home.centroid.y, wanted.center[2]))
        elif not host or piece.mount == "flat":
            wished = (w for w in self._ground.brief.wishes if w.subject == piece.thing.id or piece.is_a(w.subject))
            for wish in wished:
                if wish.relation == "away_from" or wish.negated:
                    continue
                to = scene.things.get(wish.to) or next(iter(scene.of(wish.to)), None)
                yield from spots(scene, size, piece.kind, wish.relation, to)
            yield from spots(scene, size, piece.kind)
        if piece.mount == "flat":
            yield piece.whole
            around = anchors.in_the_open(self._site, 2, 0.0)
        elif piece.mount == "surface":  # on any top with room for it
            hosts = ("bed", "sofa", "armchair") if piece.is_a("textile") else ("table", "storage", "worktop")
            tops = (top for top in Floorspace.of(scene).obstacles if top.is_a(*hosts))
            for top in sorted(tops, key=lambda top: top.top):
                for side in (0.0, 0.5, -0.5):
                    at = top.whole.point(side * max(top.whole.size[0] - size[0], 0), 0)
                    yield Box((*at, top.whole.top + size[2] / 2), size, top.whole.yaw)
            return
        else:
            frame = Box(wanted.center, (*size[:2], piece.top), 0.0)
            around = anchors.along_walls(self._site, frame, [size[0] / 2], piece.bottom)
        rest = anchors.Anchors.joined(list(around))
        for index in np.argsort(np.abs(rest.centres - complex(*wanted.xy))):
            yield Box((*xy(rest.centres[index]), wanted.center[2]), size, float(np.angle(rest.axes[index], deg=True)))

    def _pulled_in(self, rug: Box) -> Iterator[Box]:
        """The nearest place that is clear of the walls and at best of other rugs, if need be with a quarter turn."""
        steps = np.linspace(-1.2, 1.2, 25)
        shifts = np.tile(np.add.outer(steps, 1j * steps).ravel(), 2)
        turned = np.arange(len(shifts)) >= len(shifts) / 2
        axis = anchors.axis_of(rug)
        centres, axes = complex(*rug.xy) + axis * shifts, axis * 1j**turned
        shapes = footprints(centres, axes, *rug.size[:2])
        others = shapely.union_all([box.footprint for piece, box in self.boxes.items() if piece.mount == "flat"])
        costs = np.abs(shifts) + 0.5 * turned + 3 * shapely.intersects(others, shapes)
        inside = np.flatnonzero(self._site.encloses(shapes))
        for index in inside[np.argsort(costs[inside])[:1]]:
            yield Box((*xy(centres[index]), rug.center[2]), rug.size, rug.yaw + 90 * int(turned[index]))

    def _fits(self, piece: Piece, box: Box) -> bool:
        floor, shape = self._inventory.scene.bottom, np.array([box.footprint.buffer(-TOUCH_M)])
        if piece.mount == "flat":
            return bool(self._site.encloses(shape)[0])
        if piece.is_a("window-covering", "curtain-pole", "window-sill") or piece.mount == "ceiling":
            return bool(self._site.floor.distance(box.footprint) < _BACKED_M)
        backed = self._site.floor.boundary.distance(box.footprint) < _BACKED_M or piece.mount == "surface"
        bottom, top = box.bottom + 0.01, box.top - 0.01
        soft = piece.is_a("textile") and piece.mount == "surface"  # it lies on and among the rest
        level = (o for p, o in self.boxes.items() if o.bottom < top and bottom < o.top and p.mount != "flat")
        others = [] if soft else [other.footprint for other in level]
        free = self._site.allows(shape, bottom - floor, box.top - floor)[0]
        return bool(backed and free and not shapely.intersects(shape[0], others).any())


def _squared(rug: Box, host: Box, is_sofa: bool) -> Box:
    """Square to its host, and centred on it unless it lies to one side. Before a sofa, it runs under the front legs."""
    if is_sofa:
        at = host.point(0, (host.size[1] + min(rug.size[:2])) / 2 - 0.2)
        return Box((*at, rug.center[2]), rug.size, host.yaw + 90 * (rug.size[1] > rug.size[0]))
    right, forward = host.local(rug.xy)
    at = host.point(right * (abs(right) > host.size[0] / 2), forward)
    return Box((*at, rug.center[2]), rug.size, host.yaw + 90 * round((rug.yaw - host.yaw) / 90))
