"""A product's width, depth and height in metres, from cells that may or may not say their unit."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from roomwise import limits, quantities
from roomwise.errors import BadInput
from roomwise.ontology.terms import Kind
from roomwise.readers import figures
from roomwise.readers.figures import unit_in
from roomwise.readers.sources.catalogue.columns import Column
from roomwise.rooms.model import DIMENSIONS
from roomwise.units import METRES, LengthUnit

FIELDS = ("size", "diameter", "length", *DIMENSIONS)

_NEAR = math.log(1.5)  # centimetres and inches, the closest units, are 2.54 apart


class Length(NamedTuple):
    value: float
    in_metres: bool  # or else as typed


Lengths = dict[str, Length]


class Sizes:
    """Reads the size columns of one table."""

    def __init__(self, known: Mapping[str, Column]) -> None:
        self.columns = {field: known[field] for field in FIELDS if field in known}
        self._units = {field: unit_in(column.heading) for field, column in self.columns.items()}
        marked = [*self.columns.values(), *filter(None, [known.get("price")])]
        self._mark = next((column.mark for column in marked if column.mark), None)
        self.stated = {unit for unit in self._units.values() if unit}

    def read(self, field: str, cell: str, unit: LengthUnit | None) -> Lengths | None:
        """None if the cell is no size. `unit` is the row's own."""
        column, unit = self.columns[field], self._units[field] or unit
        mark = column.mark or self._mark
        if not mark and figures.is_ambiguous(cell) and (unit_in(re.sub(r"\d", " ", cell)) or unit) not in ("mm", None):
            mark = "," if "," in cell else "."  # only millimetres run to thousands
        scale = METRES[unit] if unit else 1.0
        if (value := figures.number(cell, mark)) is not None:
            return None if field == "size" else {field: Length(value * scale, bool(unit))}
        found = [q for q in quantities.find(figures.plain(cell, mark)) if q.kind in ("length", "number")]
        parts = [
            (axis, Length(value, True) if q.system else Length(value * scale, bool(unit)))
            for q in found
            for axis, value in zip(q.axes, q.values, strict=False)
        ]
        if field != "size":
            return {field: parts[0][1]} if len(parts) == 1 else None
        if not parts or ((len(found) > 1 or len(parts) == 1) and not all(axis for axis, _ in parts)):
            return None
        free = (axis for axis in column.order or DIMENSIONS if axis not in dict(parts))
        return {axis or next(free, "height"): length for axis, length in parts}


def squared(lengths: Lengths, kind: Kind | None) -> Lengths:
    """Gives a diameter or a length its axis. A bed is long from front to back, and a table from side to side."""
    own = {axis: lengths[axis] for axis in DIMENSIONS if axis in lengths}
    if across := lengths.get("diameter"):
        own = {"width": across, "depth": across} | own
    if (length := lengths.get("length")) and not ("width" in own and "depth" in own):
        deep = bool(kind and (kind.depth or 0) > (kind.width or 0))
        if "depth" not in own and deep:
            own["depth"] = length
        else:
            own |= ({"depth": own["width"]} if "width" in own else {}) | {"width": length}
    return own


def infer_unit(products: Iterable[tuple[Kind | None, Lengths]]) -> LengthUnit | None:
    """The unit that makes the bare numbers most like their kinds' typical sizes. None if no kind is known."""
    scales = [
        math.log(typical / length.value)
        for kind, lengths in products
        for axis, length in lengths.items()
        if not length.in_metres and length.value > 0 and (typical := getattr(kind, axis, None))
    ]
    if not scales:
        return None
    middle = median(scales)
    unit = min(METRES, key=lambda unit: abs(math.log(METRES[unit]) - middle))
    if 2 * sum(abs(math.log(METRES[unit]) - scale) < _NEAR for scale in scales) <= len(scales):
        raise BadInput("the sizes have no unit, and none suits them; put it in the headings, like 'width (cm)'")
    return unit


def is_plausible(metres: float) -> bool:
    return 0 < metres <= limits.OBJECT_SPAN_M


def in_words(texts: Sequence[str], stated: Mapping[str, float], kind: Kind | None) -> dict[str, float]:
    """What "Table, 140x80 cm" adds to the stated sizes, where it can mean only one thing."""
    missing = [axis for axis in DIMENSIONS if axis not in stated]
    worded = (text for text in texts if missing and re.search(r"\d\s*\w{0,2}\W?\s*[x×]\s*\d", text))
    single = (text for text in worded if not re.search(r"\d[/–-]\d", text))  # "65/123x78" extends
    found = next((q for text in single for q in quantities.find(text) if q.system and len(q.values) > 1), None)
    if not found or any(found.axes) or not all(map(is_plausible, found.values)):
        return {}
    left = list(found.values)
    for value in stated.values():
        if (same := next((v for v in left if abs(v - value) < 0.015), None)) is not None:
            left.remove(same)
    lies_flat = kind and kind.is_a("table", "desk", "rug", "bed")
    if len(left) == len(missing) or (lies_flat and len(left) == 2 and len(missing) == 3):
        return dict(zip(missing, left, strict=False))
    return {}
