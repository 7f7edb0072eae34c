"""Reads the sizes of a design's signs. A length needs its unit, in its cell or its heading: none is guessed."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from roomwise import limits, quantities, readers
from roomwise.errors import BadInput, within
from roomwise.readers import figures, tables
from roomwise.readers.file import File
from roomwise.training.signs.design import meaning

LENGTHS = ("letter_height", "mounting_height", "viewing_distance")

_COLUMNS = ("meaning", "tactile", *LENGTHS)
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def read_sizes(files: Sequence[File], labels: Sequence[str], shared: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """Each meaning's fields of a `Face`. `shared` holds for all of them, except where a table says otherwise."""
    for name in shared.keys() - LENGTHS:
        raise BadInput(f"There is no size '{name[:40]}'. Give {', '.join(LENGTHS)}.")
    sizes = {label: {name: _length(name, text) for name, text in shared.items()} for label in labels}
    for given in files:
        with readers.opening(given.data, given.name) as file:
            for table in tables.read(file):
                columns = [_column(heading, table.column(at)) for at, heading in enumerate(table.header)]
                if not {"meaning"} < {name for name, _ in columns if name}:
                    raise BadInput(f"it needs the column meaning, and any of {', '.join(LENGTHS)} and tactile")
                for line, cells in table.whole():
                    with within(table.place(line)):
                        _read_row(columns, cells, sizes)
    return sizes


def _column(heading: str, cells: Sequence[str]) -> tuple[str, str]:
    """Its name and unit, as in "Letter height (mm)". A column of notes has neither."""
    words = meaning(heading)
    for name in _COLUMNS:
        if f"{words}_".startswith(f"{name}_"):
            return name, words.removeprefix(name).strip("_")
    if not get_close_matches(words, _COLUMNS) and not any(cell[:1].isdigit() for cell in cells):
        return "", ""
    raise BadInput(f"the column '{heading[:40]}' is none of meaning, {', '.join(LENGTHS)} and tactile")


def _read_row(columns: Sequence[tuple[str, str]], cells: Sequence[str], sizes: dict[str, dict[str, Any]]) -> None:
    row = {name: (cell, unit) for (name, unit), cell in zip(columns, cells, strict=True) if name and cell}
    if (label := meaning(row.pop("meaning", [""])[0])) not in sizes:
        raise BadInput(f"there is no artwork for '{label[:40]}'")
    for name, (cell, unit) in row.items():
        if name == "tactile" and cell.lower() not in _ANSWERS:
            raise BadInput("tactile is yes or no")
        sizes[label][name] = _ANSWERS[cell.lower()] if name == "tactile" else _length(name, cell, unit)


def _length(name: str, text: str, unit: str = "") -> float:
    exact = None if figures.is_ambiguous(text) else figures.number(text, None)  # its unit will settle "1.500"
    for written in (text[:40], f"{text[:40] if exact is None else exact} {unit}"):
        match quantities.find(written):
            case [quantities.Quantity(start=0, kind="length", values=[metres], system=str())] if (
                0 < metres <= limits.ROOM_SPAN_M
            ):
                return round(metres, 6)
    raise BadInput(
        f"the {name.replace('_', ' ')} '{text[:40]}' needs to be one length with its unit, such as 50 mm or 2 in"
    )
