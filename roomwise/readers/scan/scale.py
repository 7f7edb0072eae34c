"""How many metres one of the file's units is."""

from typing import NamedTuple

from roomwise.readers.hints import Hints
from roomwise.units import METRES, LengthUnit

TYPICAL_HEIGHT = 2.5

# The highest room, in metres, that is believed in each unit. The likeliest unit is first.
_TALLEST: dict[LengthUnit, float] = {"m": 6.0, "cm": 6.0, "mm": 6.0, "ft": 4.2, "in": 4.2}


class Scale(NamedTuple):
    metres: float
    known: bool  # stated by a person or by the file
    unit: LengthUnit | None = None  # of a guess; with none, the scale is arbitrary


def usualness(height: float) -> float:
    """1 if it is an ordinary room's height in some unit, less if it is a lofty one's, else 0."""
    heights = [height * metres for metres in METRES.values()]
    return max((1.0 if metres <= 3.3 else 0.7 for metres in heights if 2.1 <= metres <= 4.2), default=0.0)


def find(height: float, roofed: bool, hints: Hints, declared: float | None) -> Scale:
    """`height` is the room's, in the file's units. Walls with no ceiling may have been scanned only part way up."""
    if hints.scan_units:
        return Scale(METRES[hints.scan_units], True)
    if hints.scan_height:
        return Scale(hints.scan_height / height, True)
    lowest = 1.9 if roofed else 1.3
    if declared and lowest <= height * declared <= _TALLEST["m"]:
        return Scale(declared, True)
    for unit, tallest in _TALLEST.items():
        if lowest <= height * METRES[unit] <= tallest:
            return Scale(METRES[unit], False, unit)
    return Scale(TYPICAL_HEIGHT / height, False)
