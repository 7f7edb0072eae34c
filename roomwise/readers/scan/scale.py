"""How many metres one of the file's units is."""

from typing import NamedTuple

from roomwise.readers.hints import Hints

TYPICAL_HEIGHT = 2.5


class Unit(NamedTuple):
    name: str
    metres: float
    tallest: float  # the highest room, in metres, that is believed in this unit


UNITS = {
    "m": Unit("metres", 1.0, 6.0),
    "cm": Unit("centimetres", 0.01, 6.0),
    "mm": Unit("millimetres", 0.001, 6.0),
    "ft": Unit("feet", 0.3048, 4.2),
    "in": Unit("inches", 0.0254, 4.2),
}


class Scale(NamedTuple):
    metres: float
    known: bool  # stated by a person or by the file
    unit: Unit | None = None  # of a guess; with none, the scale is arbitrary


def usualness(height: float) -> float:
    """1 if it is an ordinary room's height in some unit, less if it is a lofty one's, else 0."""
    heights = [height * unit.metres for unit in UNITS.values()]
    return max((1.0 if metres <= 3.3 else 0.7 for metres in heights if 2.1 <= metres <= 4.2), default=0.0)


def find(height: float, roofed: bool, hints: Hints, declared: float | None) -> Scale:
    """`height` is the room's, in the file's units. Walls with no ceiling may have been scanned only part way up."""
    if hints.scan_units:
        return Scale(UNITS[hints.scan_units].metres, True)
    if hints.scan_height:
        return Scale(hints.scan_height / height, True)
    lowest = 1.9 if roofed else 1.3
    if declared and lowest <= height * declared <= UNITS["m"].tallest:
        return Scale(declared, True)
    for unit in UNITS.values():
        if lowest <= height * unit.metres <= unit.tallest:
            return Scale(unit.metres, False, unit)
    return Scale(TYPICAL_HEIGHT / height, False)
