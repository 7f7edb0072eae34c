"""The things in a photo. OWL-ViT proposes boxes and names, and SigLIP2 gives a second opinion on each name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from roomwise.models.vision import owl, siglip
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind, RoomType
from roomwise.readers.photos import words

Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture

SURE = 0.11

_FAINT = 0.08
_MOST = 24  # each costs a pass of SigLIP2
_SECOND_OPINION = 0.4  # its weight, as an exponent
_OUT_OF_PLACE = 0.4
_SAME = 0.6  # an overlap
_MARGIN = 0.08
_CLOSE = 0.08


class Seen(NamedTuple):
    kind: Kind
    box: Box
    score: float

    @property
    def area(self) -> float:
        return _area(self.box)


def find(picture: Image.Image, type: RoomType | None, ontology: Ontology) -> list[Seen]:
    return [thing for thing in candidates(picture, type, ontology) if thing.score >= SURE]


def candidates(picture: Image.Image, type: RoomType | None, ontology: Ontology) -> list[Seen]:
    """The surest first, with the doubtful ones too."""
    names, choices = _vocabulary(ontology)
    all_boxes, by_name = owl.detect(picture, [name for some in names for name in some])
    scores = np.maximum.reduceat(by_name, np.cumsum([0, *map(len, names)])[:-1], axis=1)
    scores[:, np.isin(choices.keys, _strangers(type))] *= _OUT_OF_PLACE
    boxes: dict[int, Box] = {}
    for index in np.argsort(-scores.max(1))[: np.count_nonzero(scores.max(1) >= _FAINT)]:
        box = tuple(all_boxes[index].tolist())
        if len(boxes) < _MOST and _area(box) > 0 and all(overlap(box, other) < _SAME for other in boxes.values()):
            boxes[index] = box
    chances = choices.chances(siglip.embed_pictures([crop(picture, box, _MARGIN) for box in boxes.values()]))
    agreed = scores[[*boxes]] * (chances / chances.max(1, keepdims=True)) ** _SECOND_OPINION
    named = [
        Seen(ontology.kinds[choices.keys[row.argmax()]], box, float(row.max()))
        for box, row in zip(boxes.values(), agreed, strict=True)
    ]
    distinct: list[Seen] = []
    for thing in sorted(named, key=lambda thing: -thing.score):
        if not any(_is_repeat(thing, other) for other in distinct):
            distinct.append(thing)
    return distinct


def name_at(picture: Image.Image, x: float, y: float, ontology: Ontology) -> str | None:
    """What is at a place that has no box, if that is plain. It is too unsure to count as one of the room's things."""
    choices = _close_ups(ontology)
    close_up = crop(picture, (x - _CLOSE, y - _CLOSE, x + _CLOSE, y + _CLOSE))
    (chances,) = choices.chances(siglip.embed_pictures([close_up]))
    return choices.keys[chances.argmax()] if chances.max() > 0.5 else None


def crop(picture: Image.Image, box: Box, margin: float = 0.0) -> Image.Image:
    start, end = np.reshape(box, (2, 2))
    corners = np.clip([start - margin * (end - start), end + margin * (end - start)], 0, 1) * picture.size
    return picture.crop((*np.floor(corners[0]), *np.ceil(corners[1])))


def overlap(one: Sequence[float], other: Sequence[float]) -> float:
    """Intersection over union."""
    shared = _shared(one, other)
    return shared / (_area(one) + _area(other) - shared)


def _strangers(type: RoomType | None) -> list[str]:
    """The kinds that belong in other rooms than this."""
    homes = words()["homes"]
    at_home = {kind for id in homes if not type or type.is_a(id, "studio") for kind in homes[id]}
    return [kind for kinds in homes.values() for kind in kinds if kind not in at_home]


def _is_repeat(one: Seen, other: Seen) -> bool:
    """A pane of the window, or one arm of the sofa."""
    alike = one.kind.is_a(other.kind.id) or other.kind.is_a(one.kind.id)
    return alike and _shared(one.box, other.box) > 0.8 * min(one.area, other.area)


def _shared(one: Sequence[float], other: Sequence[float]) -> float:
    return _area((*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:])))


def _area(box: Sequence[float]) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


@lru_cache(maxsize=2)
def _vocabulary(ontology: Ontology) -> tuple[list[list[str]], siglip.Choices]:
    names = {id: [ontology.kinds[id].label, *others] for id, others in words()["things"].items()}
    prompts = words()["prompts"]["thing"]
    return [*names.values()], siglip.Choices({id: [p.format(n) for p in prompts for n in names[id]] for id in names})


@lru_cache(maxsize=2)
def _close_ups(ontology: Ontology) -> siglip.Choices:
    names = [some[0] for some in _vocabulary(ontology)[0]] + words()["close-ups"]["names"]
    return siglip.Choices({name: [prompt.format(name) for prompt in words()["prompts"]["thing"]] for name in names})
