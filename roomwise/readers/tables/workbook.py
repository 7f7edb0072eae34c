"""The rows of each visible sheet of an XLSX file, with its cells as they are shown."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File
from roomwise.readers.tables.rows import Row, filled

_SHOWN_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3}|kr|zł)\s*"|(?<!\[)([$€£¥₹])')


def sheets(file: File) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    unpacked = 0
    for name in file.entries:
        unpacked += len(file.entry(name).data)
        if unpacked > limits.FILE_BYTES:
            raise TooLarge(f"it unpacks to more than {limits.FILE_BYTES // 2**20} MB")
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of styles and extensions
            book = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            found = {s.title: filled(_cells(s)) for s in book.worksheets if s.sheet_state == "visible"}
    except BadInput:
        raise
    except Exception:  # openpyxl lets its parsers' own errors through
        raise BadInput("it can't be read as a spreadsheet; save it again as XLSX or CSV") from None
    return {name: rows for name, rows in found.items() if rows}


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
