"""The same ring as it reads when the room is turned or mirrored, or the reading starts elsewhere."""

from typing import NamedTuple

import numpy as np

from roomwise.models.layout.walls import Integers, Ring, code


class View(NamedTuple):
    turns: int = 0  # quarter turns
    mirrored: bool = False
    start: float = 0.0  # as a share of the segments

    def order(self, ring: Ring) -> Integers:
        """The ring's segments as this view meets them. A mirrored room is read anticlockwise too, so backwards."""
        steps = np.arange(len(ring)) + int(self.start * len(ring))
        return (-steps if self.mirrored else steps) % len(ring)

    def codes(self, ring: Ring) -> Integers:
        directions = (self.turns + (-ring.directions if self.mirrored else ring.directions)) % 4
        return code(ring.surfaces, directions, ring.lengths)[self.order(ring)]
