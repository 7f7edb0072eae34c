"""One typed query, which gives the same rows in the same order from either store."""

import json
from dataclasses import dataclass
from typing import Any

from roomwise import limits
from roomwise.kg.query.cypher import Cypher
from roomwise.kg.query.model import Filter, Query
from roomwise.kg.query.pattern import Lowering
from roomwise.kg.query.sparql import Sparql
from roomwise.kg.store import Store
from roomwise.ontology import Ontology

__all__ = ["Filter", "Query", "Result", "Row", "run"]

Row = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """A listing's rows have `iri`, `name` and any `value`; an aggregate's, `total`, `size` and any group's `name`."""

    rows: list[Row]
    text: str  # the query as it was run
    cut: bool  # whether there are more rows than a query may give


def run(query: Query, store: Store, ontology: Ontology, most: int | None = None) -> Result:
    """A ranking's `limit` lets in whatever ties with its last place. `most` is the cap on rows."""
    most = most or limits.GRAPH_ROWS
    language = Sparql() if store.language == "sparql" else Cypher()
    text = language.spell(Lowering(ontology).pattern(query, most))
    rows = [{key: _rounded(value) for key, value in row.items()} for row in store.select(text, language.parameters)]
    rows = [row for row in rows if row.get("size") != 0]  # the stores differ on the sum or mean of nothing
    key = "total" if query.aggregate or query.group_by else "value"
    if query.order and key == "total":  # sums differ in their last bit with the order of adding
        rows.sort(key=lambda row: (row[key] * (-1 if query.order == "highest" else 1), row.get("name")))
    rows = rows[query.skip :]
    if query.limit and (rest := rows[query.limit :]):
        rows = rows[: query.limit] + [row for row in rest if query.order and row[key] == rows[query.limit - 1][key]]
    if language.parameters:
        pairs = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in language.parameters.items())
        text = f":params {{{', '.join(pairs)}}}\n{text}"
    return Result(rows[:most], text, len(rows) + query.skip > most)


def _rounded(value: Any) -> Any:
    return round(value, 6) if isinstance(value, float) else value
