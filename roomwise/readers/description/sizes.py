"""Turns typed sizes into metres along named axes, and refuses the ones that can't be right."""

import math
from collections.abc import Mapping, Sequence

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.ontology.terms import Kind, RoomType
from roomwise.quantities import Quantity
from roomwise.rooms.model import DIMENSIONS
from roomwise.units import METRES, NAMES, LengthUnit, System, number, system_of
from roomwise.wording import listing

_SCREEN = {"width": 16 / math.hypot(16, 9), "height": 9 / math.hypot(16, 9)}  # shares of the diagonal
_LIKELY = math.log(2.5)  # how far a size may stray from the typical one
_CLEAR_LEAD = math.log(1.25)


def typical(kind: Kind | None) -> dict[str, float]:
    sizes = (kind.width, kind.depth, kind.height) if kind else (None, None, None)
    return {axis: size for axis, size in zip(DIMENSIONS, sizes, strict=True) if size}


def of_thing(
    quantity: Quantity, kind: Kind, usual: Mapping[str, float], name: str, system: System | None
) -> dict[str, float]:
    """The dimensions that the quantity gives. A number with no unit takes the only likely one."""
    _check_positive(quantity, f"the {name}")
    unit = None
    if not quantity.system:
        misfits = {unit: misfit(quantity, kind, usual, scale) for unit, scale in METRES.items()}
        likely = [unit for unit in METRES if misfits[unit] < _LIKELY]
        likely = [unit for unit in likely if system_of(unit) == system] or likely
        best = min(misfits[unit] for unit in likely or METRES)
        unit = _one([u for u in likely if misfits[u] - best < _CLEAR_LEAD], quantity, f"the {name}", None)
    sizes = _along_axes(quantity, kind, usual, METRES[unit] if unit else 1.0)
    for axis, size in sizes.items():
        largest = max(usual.values(), default=limits.OBJECT_SPAN_M)
        if size > min(limits.OBJECT_SPAN_M, max(largest * 8, 6)) or (
            len(sizes) == 1 and size < usual.get(axis, 0) / 20
        ):
            raise BadInput(f"A {axis} of {size:g} m is absurd for the {name}; check the number and its unit.")
    return sizes


def misfit(quantity: Quantity, kind: Kind, usual: Mapping[str, float], scale: float = 1.0) -> float:
    """How far the sizes are from the usual ones, as the mean size of their log ratios."""
    sizes = _along_axes(quantity, kind, usual, scale)
    ratios = [abs(math.log(size / usual[axis])) for axis, size in sizes.items() if axis in usual and size > 0]
    return sum(ratios) / len(ratios) if ratios else math.inf


def suits(quantity: Quantity, kind: Kind) -> bool:
    """Whether a size that could also be the room's is a likely one for this kind."""
    scales = [1.0] if quantity.system else [METRES["m"], METRES["cm"], METRES["in"]]
    return min(misfit(quantity, kind, typical(kind), scale) for scale in scales) < math.log(1.8)


def is_roomy(quantity: Quantity) -> bool:
    return min(quantity.values) >= 2


def _along_axes(quantity: Quantity, kind: Kind, usual: Mapping[str, float], scale: float) -> dict[str, float]:
    values, axes = [value * scale for value in quantity.values], [*quantity.axes]
    if axes == ["diagonal"] or (axes == [None] and kind.is_a("tv", "monitor")):
        return {axis: values[0] * share for axis, share in _SCREEN.items()}
    width, depth, height = (usual.get(axis, 0.0) for axis in DIMENSIONS)
    upright = depth < min(width, height) / 3  # a picture or a window is given as width by height
    free = ["width", "height", "depth"] if upright else [*DIMENSIONS]
    if "length" in axes:
        long = "height" if upright and height > width else "depth" if depth > width else "width"
        axes = [long if axis == "length" else None if axis == long else axis for axis in axes]
    if axes == [None] and height > 1.5 * max(width, depth) and values[0] > math.sqrt(width * height):
        axes = ["height"]  # "a 2 m bookcase"
    turned = len(values) > 1 and (values[0] - values[1]) * (width - depth) < 0
    if turned and not any(axes) and kind.mount == "floor" and not upright:
        values[:2] = values[1::-1]  # a 200 x 160 bed is 160 wide
    spare = (axis for axis in free if axis not in axes)
    return {axis if axis in free else next(spare): value for axis, value in zip(axes, values, strict=True)}


def of_floor(quantity: Quantity, type: RoomType | None, system: System | None) -> tuple[list[float], LengthUnit | None]:
    """The room's sides, or its area, and the unit that had to be guessed, if any."""
    _check_positive(quantity, "the room")
    values, unit = [*quantity.values], None
    if not quantity.system:
        # The floor areas, in m², that leave no doubt: a 5 x 4 bedroom isn't in feet, nor a 10 x 8 one in metres.
        least, most = (1.2, 30) if type and not type.habitable else (3.5, 50 if type and type.is_a("bedroom") else 90)
        area = values[0] * values[min(1, len(values) - 1)]
        units: list[LengthUnit] = ["m", "ft", "cm", "mm"]
        unit = _one([u for u in units if least <= area * METRES[u] ** 2 <= most], quantity, "the room", system)
        values = [value * METRES[unit] for value in values]
    if min(values) < 0.5 or (quantity.kind != "area" and max(values) > limits.ROOM_SPAN_M):
        size = " × ".join(f"{value:g}" for value in values) + (" m²" if quantity.kind == "area" else " m")
        raise BadInput(f"{size} is an absurd size for a room; check the numbers and their unit.")
    return values, unit


def ceiling_units(quantity: Quantity) -> list[LengthUnit]:
    """The units in which a number is a likely ceiling height."""
    return [
        unit for unit, scale in METRES.items() if 1.9 <= quantity.values[0] * scale <= (3.7 if unit == "in" else 5.5)
    ]


def of_ceiling(quantity: Quantity) -> float:
    _check_positive(quantity, "the ceiling")
    height = quantity.values[0]
    if not quantity.system:
        height *= METRES[_one(ceiling_units(quantity), quantity, "the ceiling", None)]
    if not 1 <= height <= limits.ROOM_HEIGHT_M:
        raise BadInput(f"{height:g} m is an absurd height for a ceiling; check the number and its unit.")
    return height


def _check_positive(quantity: Quantity, subject: str) -> None:
    if min(quantity.values) <= 0:
        raise BadInput(f"The size of {subject} can't be negative or zero.")


def _one(units: Sequence[LengthUnit], quantity: Quantity, subject: str, system: System | None) -> LengthUnit:
    units = [unit for unit in units if system_of(unit) == system] or units
    if len(units) == 1:
        return units[0]
    typed = " × ".join(number(value, 2) for value in quantity.values)
    if not units:
        raise BadInput(f"{typed} is no likely size for {subject} in any unit; check it, and write the unit.")
    raise BadInput(f"Is {typed}, for {subject}, in {listing((NAMES[unit] for unit in units), 'or')}? Write the unit.")
