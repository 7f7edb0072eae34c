"""The narrowest point on the best way from one spot to another, found exactly and without a grid.

A gate is the shortest line between two obstacles or walls. Someone of a given width is stopped only by a closed fence
of narrower gates and the things that they join. Gates are added from the narrowest up, as in Kruskal's algorithm, and
each one that closes a fence is noted with the spots that it encloses, by the even-odd rule.
"""

from collections.abc import Sequence

import numpy as np
import shapely

from roomwise.rooms.boxes import HAIR, PLACES, Boxes, Columns, Floats, Mask, Points, edge, spread, xy
from roomwise.rooms.doors import Aperture, doorways
from roomwise.rooms.floorspace import Floorspace, Gap
from roomwise.rooms.geometry import Box, Side
from roomwise.rooms.roles import Piece

AMPLE_M = 1.25  # wider gates than this matter to no rule
STAND_OFF_M = 0.2
FOOTING_M = 0.1  # a spot needs this much floor all round
REVEAL_M = 0.2  # a gate this near a doorway at both ends is the doorway itself
GATES_EACH = 40  # bounds the work in a heap of boxes
_SKEW = np.exp(0.7318j)  # so that no ray of the even-odd test runs along a wall


class Routes:
    def __init__(self, space: Floorspace) -> None:
        self.space = space
        self.doors = doorways(space)
        self._columns = np.flatnonzero(space.firm)
        solids = [piece.box for piece in space.obstacles if piece not in space.tucked]
        jambs = [Box((*xy(end), 0), (0, 0, 0), 0) for door in self.doors for end in (door.start, door.end)]
        self._nodes = Boxes([*solids, *space.walls, *jambs])
        self._solids = len(solids)
        self._gates = self._find_gates()

    @staticmethod
    def of(space: Floorspace) -> "Routes":
        return space.scene.memo(Routes, lambda: Routes(space))

    def spots(self, piece: Piece, sides: Sequence[Side]) -> Points:
        """Where someone could stand to use a piece."""
        edges = (edge(piece.box, side) for side in sides)
        rows = ((mid, out * (STAND_OFF_M + 1j * spread(size - 0.2, max(0.3, size / 8)))) for mid, out, size in edges)
        spots = np.concatenate([mid + steps * (1 + 10 * HAIR) for mid, steps in rows])  # so that none lies on a gate
        free = np.abs(self.space.boxes.towards(spots)).round(PLACES) >= FOOTING_M
        inside = shapely.contains_xy(self.space.floor, spots.real, spots.imag)
        return spots[(free | ~self.space.besides(piece)).all(axis=1) & inside]

    @staticmethod
    def threshold(door: Aperture) -> Points:
        return door.middle + door.inward * (0.015 + 1j * spread(door.span * 0.8, max(0.3, door.span / 8)))

    def narrowest(self, starts: Points, goals: Sequence[Points]) -> list[Gap]:
        """For each goal, the narrowest gate on the best way from any start to any of the goal's spots."""
        fences, gates = self._fences(np.concatenate([starts, *goals]))
        gaps = [*(self._gap(gate) for gate in gates), Gap(AMPLE_M)]
        parted = np.zeros(fences.shape[1], dtype=int)
        for start in range(len(starts)):
            differs = np.vstack([fences != fences[:, [start]], np.ones_like(parted, dtype=bool)])
            parted = np.maximum(parted, differs.argmax(axis=0))
        groups = np.split(parted, np.cumsum([len(starts), *map(len, goals)]))[1:-1]
        return [gaps[group.max()] if len(group) else Gap(0.0) for group in groups]

    def _gap(self, gate: int) -> Gap:
        one, other, start, end, width = (array[gate] for array in self._gates)
        solids = (int(self._columns[node]) for node in (one, other) if node < self._solids)
        return Gap(float(width), self.space.named(*solids), (xy(start), xy(end)))

    def _find_gates(self) -> tuple[Columns, Columns, Points, Points, Floats]:
        """The two nodes, two ends and width of each gate, narrowest first. Parallel faces have one at either end."""
        nodes = self._nodes
        steps = nodes.towards(nodes.corners)
        widths = np.abs(steps).round(PLACES)
        widths[np.arange(len(nodes)), :, np.arange(len(nodes))] = np.inf
        least = widths.min(axis=1)
        least = np.minimum(least, least.T)
        wanted = (widths <= least[:, None] + 0.01) & (widths <= AMPLE_M)
        nearest = least.argsort(axis=1, kind="stable").argsort(axis=1) < GATES_EACH
        wanted &= (nearest | nearest.T)[:, None]
        wanted[self._solids :, 2:] = False  # a wall's corners come in pairs
        one, corner, other = np.nonzero(wanted)
        start, width = nodes.corners[one, corner], widths[one, corner, other]
        end = start + steps[one, corner, other]

        # A doorway is no wall, so gates run to its jambs instead.
        doors = Boxes([door.box for door in self.doors])
        ends, fixed = np.stack([start, end]), np.stack([one, other]) >= self._solids
        local = doors.local(ends)
        within = (np.abs(local.real) < doors.half_width - 1e-3) & (np.abs(local.imag) < REVEAL_M)
        near: Mask = np.abs(doors.towards(ends)).round(PLACES) < REVEAL_M
        across = (near[0] & near[1]).any(axis=1) & fixed.all(axis=0)
        joint = fixed.all(axis=0) & (width < 0.02)
        keep = joint | ~((within.any(axis=2) & fixed).any(axis=0) | across)

        first, second, point = self._crossings(least)
        one, other = np.append(one[keep], first), np.append(other[keep], second)
        start, end = np.append(start[keep], point), np.append(end[keep], point)
        width = np.append(np.where(joint, 0, width)[keep], np.zeros(len(point)))
        # Of equal gates, those between pieces come last, so that they are the ones said to close a fence.
        low, high = np.minimum(np.sort([one, other], axis=0), self._solids)
        order = np.lexsort((-low, -high, width))
        return one[order], other[order], start[order], end[order], width[order]

    def _crossings(self, least: Floats) -> tuple[Columns, Columns, Points]:
        """Shut gates between boxes that cross with no corner inside each other, as a box and a wall do."""
        one, other = np.nonzero(np.triu((self._nodes.overlaps > 0) & (least > 0), 1)[: self._solids])
        first = np.arange(len(one)) - np.searchsorted(one, one) < GATES_EACH
        one, other = one[first], other[first]
        points = np.zeros(0, dtype=complex)
        if len(one):
            corners = self._nodes.corners
            shapes = np.asarray(
                shapely.convex_hull(shapely.multipoints(np.stack([corners.real, corners.imag], axis=-1)))
            )
            points = shapely.get_coordinates(shapely.shortest_line(shapes[one], shapes[other]))[::2] @ np.array([1, 1j])
        return one, other, points

    def _fences(self, spots: Points) -> tuple[Mask, list[int]]:
        """Each distinct fence that parts some spots from others, shape (fences, spots), and the gate that closes it."""
        one, other, start, end, _ = self._gates
        centres = self._nodes.centres
        crossed = _crosses(np.stack([centres[one], start, end, centres[other]]), spots)
        root, members = list(range(len(centres))), [[node] for node in range(len(centres))]
        parity = [0] * len(centres)  # a bit for each spot: the crossings on the way from a node to its root
        fences: dict[int, int] = {}
        for gate, (a, b) in enumerate(zip(one.tolist(), other.tolist(), strict=True)):
            loop = int.from_bytes(crossed[gate]) ^ parity[a] ^ parity[b]
            small, big = sorted((root[a], root[b]), key=lambda node: len(members[node]))
            if small != big:
                for node in members[small]:
                    root[node], parity[node] = big, parity[node] ^ loop
                members[big] += members[small]
            elif loop:
                fences.setdefault(loop, gate)
        size = (len(spots) + 7) // 8
        packed = np.frombuffer(b"".join(loop.to_bytes(size) for loop in fences), np.uint8).reshape(-1, size)
        return np.unpackbits(packed, axis=1, count=len(spots)).astype(bool), list(fences.values())


def _crosses(paths: Points, spots: Points) -> list[bytes]:
    """For each path (a column of points), a bit for each spot: whether its ray crosses an odd number of times."""
    paths, spots = paths * _SKEW, spots * _SKEW
    start, end = paths[:-1].ravel(), paths[1:].ravel()
    # Only the spots level with a leg can cross it, and by height they are a run.
    order = spots.imag.argsort()
    low, high = np.searchsorted(spots.imag[order], np.sort([start.imag, end.imag], axis=0))
    leg = np.repeat(np.arange(len(start)), high - low)
    spot = order[np.arange(len(leg)) + (high - np.cumsum(high - low))[leg]]
    step, offset = (end - start)[leg], spots[spot] - start[leg]
    odd = np.zeros((len(start), len(spots)), dtype=bool)
    odd[leg, spot] = offset.imag * step.real / step.imag > offset.real
    legs = np.packbits(odd, axis=1).reshape(len(paths) - 1, paths.shape[1], -1)
    return [row.tobytes() for row in np.bitwise_xor.reduce(legs)]
