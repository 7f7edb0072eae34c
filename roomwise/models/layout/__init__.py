"""The layout classifier, run as ONNX: which group of furniture belongs on each segment of a room's walls."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomwise.models.layout.cuts import LongWall, divided, long_walls
from roomwise.models.layout.views import View
from roomwise.models.layout.walls import Floats, Ring
from roomwise.models.runtime import load_onnx

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

SHIPPED = Path(__file__).parents[1] / "weights"
CUTS, GROUPS = "layout-cuts.onnx", "layout-groups.onnx"
BARE = "none"  # the first label: no group stands there
PARTS = 3  # a segment's start, middle and end
_VIEWS = (View(), View(1, True, 0.25), View(2, False, 0.5), View(3, True, 0.75))  # averaged

Inputs = dict[str, NDArray[Any]]


class Plan(NamedTuple):
    ring: Ring
    types: Collection[str] = ()  # the room type's lineage


class Labelled(NamedTuple):
    ring: Ring  # with its long walls divided
    labels: Floats  # (segments, labels): each row sums to 1
    parts: Floats  # (segments, labels, PARTS): where on the segment that group's middle would be


def inputs(ring: Ring, surroundings: NDArray[np.float32], types: NDArray[np.float32], view: View) -> Inputs:
    return {"codes": view.codes(ring), "surroundings": surroundings[view.order(ring)], "types": types}


def flags(types: Collection[str], known: Sequence[str]) -> NDArray[np.float32]:
    return np.array([name in types for name in known], np.float32)


class Network:
    """An ONNX file of a network over sequences, and the names that it was trained with."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _session(self) -> "InferenceSession":
        return load_onnx(self._path)

    def names(self, of: str) -> list[str]:
        return list(json.loads(self._session.get_modelmeta().custom_metadata_map[of]))

    def __call__(self, sequences: Sequence[Inputs]) -> list[Floats]:
        """Sequences of one length run together, so none is padded."""
        batches = defaultdict(list)
        results: dict[int, NDArray[np.float32]] = {}
        for index, sequence in enumerate(sequences):
            batches[len(sequence["codes"])].append(index)
        for batch in batches.values():
            stacked = {name: np.stack([sequences[index][name] for index in batch]) for name in sequences[0]}
            results.update(zip(batch, self._session.run(None, stacked)[0], strict=True))
        return [np.exp(results[index], dtype=np.float64) for index in range(len(sequences))]


class Classifier:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self._cuts, self._groups = Network(folder / CUTS), Network(folder / GROUPS)

    @cached_property
    def labels(self) -> list[str]:
        return self._groups.names("labels")

    def cut_chances(self, walls: Sequence[LongWall]) -> list[Floats]:
        """For each wall, the chance that each of its stops divides two groups."""
        return [chances[:, 1] for chances in self._cuts([{"codes": wall.codes} for wall in walls])]

    def divide(self, rings: Sequence[Ring]) -> list[Ring]:
        walls = [long_walls(ring) for ring in rings]
        chances = iter(self.cut_chances([wall for each in walls for wall in each]))
        return [divided(ring, each, [next(chances) for _ in each]) for ring, each in zip(rings, walls, strict=True)]

    def label(self, plans: Sequence[Plan]) -> list[Labelled]:
        rings, known = self.divide([plan.ring for plan in plans]), self._groups.names("types")
        sequences = []
        for ring, plan in zip(rings, plans, strict=True):
            surroundings, types = ring.surroundings(), flags(plan.types, known)
            sequences += [inputs(ring, surroundings, types, view) for view in _VIEWS]
        outputs, results = iter(self._groups(sequences)), []
        for ring in rings:
            joint = np.zeros((len(ring), len(self.labels), PARTS))
            for view in _VIEWS:
                joint[view.order(ring)] += next(outputs)[..., :: -1 if view.mirrored else 1] / len(_VIEWS)
            labels = joint.sum(axis=2)
            results.append(Labelled(ring, labels, joint / labels[..., None]))
        return results
