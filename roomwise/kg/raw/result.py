"""What a query gives, and the formats that it is written in."""

import csv
import io
import json
import math
import re
from dataclasses import dataclass, field
from typing import Any, Self

from pyoxigraph import Literal, NamedNode

from roomwise.kg.terms import plain

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@\uff0d\uff1d\uff0b\uff20]")
_AFTER_SEPARATOR = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[-=+@])')  # some locales split cells at ";", quotes or not


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: list[list[Any]]  # plain JSON values; an IRI is its text
    truncated: bool = False  # there were more rows than the limit
    sparql: dict[str, Any] | None = field(default=None, repr=False)  # the same, as SPARQL JSON results

    @classmethod
    def of_sparql(cls, results: dict[str, Any]) -> Self:
        if "boolean" in results:
            return cls(["boolean"], [[results["boolean"]]], sparql=results)
        columns = results["head"]["vars"]
        rows = [[_plain(row.get(column)) for column in columns] for row in results["results"]["bindings"]]
        return cls(columns, rows, results["truncated"], results)

    def to_json(self) -> dict[str, Any]:
        return self.sparql or {"columns": self.columns, "rows": self.rows, "truncated": self.truncated}

    def to_csv(self) -> str:
        """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
        out = io.StringIO()
        csv.writer(out).writerows([_inert(cell) for cell in row] for row in (self.columns, *self.rows))
        return out.getvalue()


def as_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else "" if cell is None else json.dumps(cell, ensure_ascii=False)


def finite(value: Any) -> Any:
    """JSON has no infinity and no NaN, so they become text."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _inert(cell: Any) -> str:
    text = _AFTER_SEPARATOR.sub("'", as_text(cell))
    return f"'{text}" if isinstance(cell, str) and _FORMULA.match(text) else text


def _plain(term: dict[str, Any] | None) -> Any:
    if term is None:
        return None
    if term["type"] == "triple":
        return [_plain(part) for part in term["value"].values()]
    if "datatype" in term:
        return finite(plain(Literal(term["value"], datatype=NamedNode(term["datatype"]))))
    return f"_:{term['value']}" if term["type"] == "bnode" else term["value"]
