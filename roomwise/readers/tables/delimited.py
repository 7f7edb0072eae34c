"""The rows of CSV and TSV text, whatever separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from roomwise.errors import BadInput
from roomwise.readers.tables.rows import SAMPLE, Row

_SEPARATORS = "\t;|,"


def rows(text: str) -> Iterator[Row]:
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
    first = islice(filter(None, csv.reader(io.StringIO(text, newline=None), delimiter=separator)), SAMPLE)
    widths = Counter(len(row) for row in first if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
