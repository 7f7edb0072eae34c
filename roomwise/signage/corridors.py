"""A simulated walk towards a design's signs. Designs with the same meanings get the same corridors and steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.random import default_rng
from PIL import Image

from roomwise.readers.videos import Frame
from roomwise.signage.tracking import Path
from roomwise.training.signs.design import Design
from roomwise.training.signs.interiors import Camera, Interior, Panel
from roomwise.training.signs.scenes import Scene, photographed

FAR, NEAR = 12.0, 3.0  # metres from the signs
SPEED = 1.4  # metres a second
SIDE = 0.3  # every sign has the area of a square with this side

_ABREAST = (-1.0, 0.0, 1.0)  # metres from the centre line
_VIEW = (512, 288)
_UNSEEN = 2019  # keeps these corridors apart from those that a design is learnt in


@dataclass(frozen=True)
class Corridors:
    design: Design
    signs: int  # at least so many, and each meaning as often as any other
    rate: float

    def __len__(self) -> int:
        return len(self._rows()) * len(self._distances())

    def __iter__(self) -> Iterator[Frame]:
        for number, (corridor, scene) in enumerate(self._scenes()):
            pixels = photographed(default_rng([_UNSEEN, corridor, 1]), scene.pixels)  # one light for the whole approach
            yield Frame(number / self.rate, Image.fromarray(pixels))

    def paths(self) -> list[Path]:
        """Where each sign truly is."""
        rows, found = self._rows(), dict[tuple[int, int], Path]()
        for number, (corridor, scene) in enumerate(self._scenes()):
            for place, box in zip(map(int, scene.labels), scene.boxes, strict=True):
                found.setdefault((corridor, place), Path(rows[corridor][place], {})).boxes[number] = box
        return [found[key] for key in sorted(found)]

    def _rows(self) -> list[list[str]]:
        rng, labels = default_rng(_UNSEEN), self.design.labels
        order = [labels[n] for _ in range(-(-self.signs // len(labels))) for n in rng.permutation(len(labels))]
        return [order[start : start + len(_ABREAST)] for start in range(0, len(order), len(_ABREAST))]

    def _distances(self) -> list[float]:
        return [float(distance) for distance in np.arange(FAR, NEAR, -SPEED / self.rate)]

    def _scenes(self) -> Iterator[tuple[int, Scene]]:
        for corridor, row in enumerate(self._rows()):
            rng = default_rng([_UNSEEN, corridor])
            interior = Interior(rng, rng.uniform(3.2, 5), FAR + rng.uniform(2, 6), rng.uniform(2.8, 3.4))
            panels = []
            for place, x, label in zip(count(), _ABREAST, row):
                face = self.design.face(label)
                centre, height = (x, rng.uniform(1.9, 2.3), FAR + 1), SIDE * (len(face) / face.shape[1]) ** 0.5
                panels.append(Panel(face, centre, height, rng.uniform(-25, 25), str(place)))
            aside, phase = rng.uniform((-0.3, 0), (0.3, 6)).tolist()
            for distance in self._distances():
                sway, bob = np.sin(distance * np.array((0.9, 4.2)) + phase).tolist()
                position = (aside + 0.05 * sway, 1.6 + 0.02 * bob, FAR + 1 - distance)
                yield corridor, interior.view(Camera(position, 2 * sway, 3, size=_VIEW), panels)
