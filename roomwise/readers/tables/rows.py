"""Numbered rows of text, tidied and held to the limits."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from roomwise import limits
from roomwise.errors import TooLarge

SAMPLE = 60  # rows that the separator and the header are looked for in

_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")  # a terminal would obey some


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: Sequence[str]


def cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", _CONTROLS.sub("", text))


def filled(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold anything, without their empty last cells."""
    kept = []
    for line, raw in rows:
        cells = [cleaned(cell).strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > limits.TABLE_COLUMNS:
            raise TooLarge(f"line {line} has more than {limits.TABLE_COLUMNS} columns")
        if cells:
            kept.append(Row(line, cells))
        check_count(len(kept) - SAMPLE)  # the title and the header are among them
    return kept


def check_count(rows: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise TooLarge(f"it has more than {limits.TABLE_ROWS:,} rows; split it into several files")
