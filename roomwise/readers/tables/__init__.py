"""CSV, TSV and XLSX files, as people save them, to a header and numbered rows of text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from roomwise.errors import BadInput
from roomwise.readers import figures
from roomwise.readers.file import File
from roomwise.readers.tables import delimited, workbook
from roomwise.readers.tables.rows import SAMPLE, Row, check_count, cleaned, filled

__all__ = ["Row", "Table", "cleaned", "matches", "read"]

_FIGURES = re.compile(r"\W*\d[\W\d]*")
_HEADING_CHARS = 1_000  # a survey's are whole questions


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

    def whole(self) -> Sequence[Row]:
        """The rows, for a reader that may not leave any out."""
        for line, cause in self.failed:
            raise BadInput(f"{self.place(line)}: {cause}")
        return self.rows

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
    sheets = workbook.sheets(file) if file.entries else {"": filled(delimited.rows(file.text))}
    tables = [_table(rows, name if len(sheets) > 1 else None) for name, rows in sheets.items() if rows]
    if not (tables := [table for table in tables if table.rows or table.failed]):
        raise BadInput("there are no rows under a header in it")
    check_count(sum(len(table.rows) for table in tables))
    return [*map(_with_units, tables)]


def _table(rows: Sequence[Row], sheet: str | None) -> Table:
    """The header is the first row that is about as wide as the table and isn't mostly figures."""
    first = [[cell for cell in row.cells if cell] for row in rows[:SAMPLE]]
    width = sorted(map(len, first))[len(first) * 3 // 4]
    wide = (at for at, cells in enumerate(first) if len(cells) > 0.7 * width or len(cells) >= max(width - 1, 2))
    at = next((at for at in wide if 2 * sum(not _FIGURES.fullmatch(c) for c in first[at]) > len(first[at])), 0)
    header, kept, failed = rows[at].cells, [], []
    for line, cells in rows[at + 1 :]:
        if len(cells) > len(header):
            failed.append((line, f"it has {len(cells)} cells, and the header has {len(header)}"))
        elif cells != header:  # which printed reports repeat
            kept.append(Row(line, [*cells, *[""] * (len(header) - len(cells))]))
    title = " ".join(cell for cells in first[:at] for cell in cells)
    return Table([" ".join(heading[:_HEADING_CHARS].split()) for heading in header], kept, failed, title, sheet)


def _with_units(table: Table) -> Table:
    """Folds a row of units into the header above it. It has no figures, and stands over columns that do."""
    units = {at: cell for row in table.rows[:1] for at, cell in enumerate(row.cells) if cell.strip("-–—")}
    for at, unit in units.items():
        below = [cell for row in table.rows[1:SAMPLE] if (cell := row.cells[at])]
        if len(unit) > 13 or re.search(r"\d", unit) or 2 * sum(bool(re.search(r"\d", c)) for c in below) < len(below):
            return table
    if len(table.rows) < 2 or not any(figures.unit_in(unit) or figures.currency(unit) for unit in units.values()):
        return table
    header = [f"{name} ({units[at]})" if at in units else name for at, name in enumerate(table.header)]
    return replace(table, header=header, rows=table.rows[1:])
