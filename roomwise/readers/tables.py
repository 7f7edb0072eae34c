"""CSV, TSV and XLSX files, as people save them, to a header and numbered rows of text."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File

_SEPARATORS = "\t;|,"
_SAMPLE = 60  # rows that the separator and the header are looked for in
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")  # a terminal would obey some
_FIGURES = re.compile(r"[\W\d]*\d[\W\d]*")
_SHOWN_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3}|kr|zł)\s*"|(?<!\[)([$€£¥₹])')


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Each row has a cell for each heading, trimmed, and empty where the file has none."""

    header: Sequence[str]
    rows: Sequence[Row]
    failed: Sequence[tuple[int, str]] = ()  # the line and cause of each row that was left out
    title: str = ""  # whatever stands above the header
    sheet: str | None = None  # only where there are several

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows]

    def place(self, line: int) -> str:
        return f"sheet '{self.sheet}', line {line}" if self.sheet else f"line {line}"


_READ: WeakKeyDictionary[File, list[Table]] = WeakKeyDictionary()  # several readers look at one file


def matches(file: File) -> bool:
    return file.suffix in (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")


def read(file: File) -> list[Table]:
    """One for each visible sheet that has rows under a header."""
    if file not in _READ:
        _READ[file] = _tables(file)
    return _READ[file]


def _tables(file: File) -> list[Table]:
    if file.begins(b"\xd0\xcf\x11\xe0") or "content.xml" in file.entries:
        raise BadInput("this spreadsheet is in another format, or has a password; save it as XLSX or CSV")
    sheets = _sheets(file) if file.entries else {"": _filled(_lines(file))}
    tables = [_table(rows, name if len(sheets) > 1 else None) for name, rows in sheets.items() if rows]
    if not (tables := [table for table in tables if table.rows or table.failed]):
        raise BadInput("there are no rows under a header in it")
    if sum(len(table.rows) for table in tables) > limits.TABLE_ROWS:
        raise _too_long()
    return tables


def _too_long() -> TooLarge:
    return TooLarge(f"it has more than {limits.TABLE_ROWS:,} rows; split it into several files")


def cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", _CONTROLS.sub("", text))


def _filled(rows: Iterable[Row]) -> list[Row]:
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
        if len(kept) > limits.TABLE_ROWS + _SAMPLE:
            raise _too_long()
    return kept


def _table(rows: Sequence[Row], sheet: str | None) -> Table:
    """The header is the first row that is about as wide as the table and isn't mostly figures."""
    filled = [[cell for cell in row.cells if cell] for row in rows[:_SAMPLE]]
    width = sorted(map(len, filled))[len(filled) * 3 // 4]
    wide = (at for at, cells in enumerate(filled) if len(cells) > 0.7 * width or len(cells) >= max(width - 1, 2))
    at = next((at for at in wide if 2 * sum(not _FIGURES.fullmatch(c) for c in filled[at]) > len(filled[at])), 0)
    header, kept, failed = rows[at].cells, [], []
    for line, cells in rows[at + 1 :]:
        if len(cells) > len(header):
            failed.append((line, f"it has {len(cells)} cells, and the header has {len(header)}"))
        elif cells != header:  # which printed reports repeat
            kept.append(Row(line, [*cells, *[""] * (len(header) - len(cells))]))
    title = " ".join(cell for cells in filled[:at] for cell in cells)
    return Table([" ".join(heading.split()) for heading in header], kept, failed, title, sheet)


def _lines(file: File) -> Iterator[Row]:
    try:
        text = file.text
    except BadInput:  # Excel's plain "CSV"
        text = file.data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput("it isn't text; save the table as CSV or XLSX")
    text = re.sub(r'\A"?sep=."?', "", text).rstrip("\x1a")
    separator = max(_SEPARATORS, key=lambda separator: _evenness(text[:50_000], separator))
    reader, line = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            # A stray quote swallows the rows below it, separators and all.
            if reader.line_num > line + 1 and _swallowed(cells, separator):
                raise csv.Error
            yield Row(line, [re.sub(r'\A="(.*)"\Z', r"\1", cell) if cell[:1] == "=" else cell for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(f"line {line}: a quote is opened and never closed, or a cell is far too long") from None


def _swallowed(cells: Sequence[str], separator: str) -> bool:
    inner = [part.count(separator) for cell in cells for part in cell.split("\n")[1:-1]]
    return len(inner) > 1 and min(inner) >= max(len(cells) - 1, 2)


def _evenness(text: str, separator: str) -> tuple[float, int]:
    """How many of the first rows this separator cuts to one width, and that width."""
    rows = islice(filter(None, csv.reader(io.StringIO(text, newline=None), delimiter=separator)), _SAMPLE)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _sheets(file: File) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    unpacked = 0
    for name in file.entries:
        unpacked += len(file.entry(name).data)
        if unpacked > limits.FILE_BYTES:
            raise TooLarge(f"it unpacks to more than {limits.FILE_BYTES // 2**20} MB")
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of styles and extensions
            book = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            sheets = {s.title: _filled(_cells(s)) for s in book.worksheets if s.sheet_state == "visible"}
    except BadInput:
        raise
    except Exception:  # openpyxl lets its parsers' own errors through
        raise BadInput("it can't be read as a spreadsheet; save it again as XLSX or CSV") from None
    return {name: rows for name, rows in sheets.items() if rows}


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # many programs write wrong ones
    for line, cells in enumerate(islice(sheet.iter_rows(), 2**20), 1):
        yield Row(line, [_shown(cell) for cell in cells])


def _shown(cell: Any) -> str:
    """A cell's value, with the leading zeros or the currency that its format shows."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    text, form = f"{value:.15g}", cell.number_format or ""
    if re.fullmatch("00+", form):
        return text.zfill(len(form))
    text += "0" * bool(re.search(r"\.\d{3}$", text))  # so that nobody takes 1.234 for a thousand
    currency = _SHOWN_CURRENCY.search(form)
    return f"{text} {currency[currency.lastindex or 0]}" if currency else text
