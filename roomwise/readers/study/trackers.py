"""Tells an eye tracker's export by what is in it, and reads it."""

import csv
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TextIO

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import tables
from roomwise.readers.file import File
from roomwise.readers.study import columns, eyelink
from roomwise.readers.study.recording import Recording

_HEAD = 60_000  # characters, in which the header is looked for
_TITLE_LINES = 30


def read(path: Path) -> list[Recording] | None:
    """None if it isn't an export."""
    with path.open("rb") as binary:
        start = binary.read(4)
    if start.startswith(b"PK"):
        return _spreadsheet(path)
    with path.open(encoding=json.detect_encoding(start), errors="replace") as text:
        head = text.read(_HEAD)
        text.seek(0)
        if not (recordings := eyelink.read(_lines(path, text)) if eyelink.matches(head) else _table(path, head, text)):
            return None
        try:
            return _some([*recordings])
        except csv.Error:
            raise BadInput("a quote is opened and never closed, or a cell is far too long") from None


def _lines(path: Path, text: TextIO) -> Iterator[str]:
    if path.stat().st_size > limits.TRACKER_BYTES:
        raise TooLarge(f"it is larger than {limits.TRACKER_BYTES // 2**30} GB; export a file for each recording")
    return text


def _table(path: Path, head: str, text: TextIO) -> Iterator[Recording] | None:
    for above, line in enumerate(head.replace("\0", "").split("\n")[:_TITLE_LINES]):
        separator = max("\t;,|", key=line.count)
        if line.count(separator) > 1 and columns.matches(next(csv.reader([line], delimiter=separator))):
            rows = csv.reader(islice(_lines(path, text), above, None), delimiter=separator, skipinitialspace=True)
            return columns.read(next(rows), rows)
    return None


def _spreadsheet(path: Path) -> list[Recording] | None:
    if path.suffix.lower() not in (".xlsx", ".xlsm") or path.stat().st_size > limits.FILE_BYTES:
        return None
    if not (sheets := [t for t in tables.read(File(path.read_bytes(), path.name)) if columns.matches(t.header)]):
        return None
    return _some([one for table in sheets for one in columns.read(table.header, (row.cells for row in table.rows))])


def _some(recordings: Sequence[Recording]) -> list[Recording]:
    if not recordings:
        raise BadInput("there are no samples in it")
    return [*recordings]
