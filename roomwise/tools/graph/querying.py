"""Runs the typed query, and words its rows."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from roomwise import limits
from roomwise.kg import query as graph
from roomwise.kg.chats import EVERY_ROOM
from roomwise.kg.products import CATALOGUE
from roomwise.kg.query import Query, Result, Row
from roomwise.kg.query.fields import field
from roomwise.kg.store import Store
from roomwise.tools.findings import Context, Finding, Value
from roomwise.tools.graph import gaps, phrases, predicted
from roomwise.tools.products.words import money
from roomwise.tools.registry import Unanswerable, tool
from roomwise.units import number

SHOWN = 12  # in the text; the value holds them all
_DESCRIBED = 50  # characters
_TOTALS = {"sum": "total", "average": "average", "min": "lowest", "max": "highest", "count": "count"}


@tool("graph", quotes=True)
def query_graph(context: Context, query: Query) -> Iterator[Finding]:
    """Lists, counts, totals or ranks all stored rooms, the objects in them, or the catalogue's products."""
    result = run(context, query)
    if not (query.aggregate or query.group_by):
        yield listed(context, query, result)
        return
    members = run(context, query.listing()).rows
    if not result.rows:
        lines, value = [_none(context, query)], 0 if query.aggregate == "count" and not query.group_by else None
        yield _finding(context, query, result, lines, [] if query.group_by else value, [])
    elif query.group_by:
        yield _groups(context, query, result, members)
    else:
        yield _total(context, query, result, members)


def store_of(context: Context) -> Store:
    if not context.library:
        raise Unanswerable("There is no store to search.", "a store")
    return context.library.store


def run(context: Context, query: Query, most: int | None = None) -> Result:
    return graph.run(query, store_of(context), context.scene.ontology, most)


def listed(context: Context, query: Query, result: Result) -> Finding:
    rows = result.rows
    if not rows:
        return _finding(context, query, result, [_none(context, query)], [], [])
    lead = _things(context, query, len(rows), result.cut)
    if query.order:
        by = f"{phrases.extreme(query)} {phrases.measured(query, context.units)}"
        among = f"Of the {query.subject}{phrases.terms(query, context.units)}"
        lead = (
            f"{among}, {'this has' if len(rows) == 1 else 'these have'} the {by}"
            if query.limit
            else f"{lead}, {by} first"
        )
    lines = [f"{lead}:", *_lines(context, query, rows, len(rows))]
    lines += [f"Only the first {limits.GRAPH_ROWS} are given: narrow the question for the rest."] * result.cut
    figures = {row.get("value") for row in rows}
    if query.is_measured and not query.order and len(figures) == 1:  # "how wide is it?"
        return _finding(context, query, result, lines, figures.pop(), rows)
    return _finding(context, query, result, lines, [row["name"] for row in rows], rows)


def _total(context: Context, query: Query, result: Result, members: list[Row]) -> Finding:
    total, size = result.rows[0]["total"], result.rows[0]["size"]
    lead = _things(context, query, size)
    if query.aggregate != "count":
        what = f"{_TOTALS[query.aggregate or 'count']} {phrases.measured(query, context.units)}"
        lead = f"The {what} is {amount(context, query, total, members)}, over {lead}"
    return _finding(context, query, result, [f"{lead}:", *_lines(context, query, members, size)], total, members)


def _groups(context: Context, query: Query, result: Result, members: list[Row]) -> Finding:
    rows, counts = result.rows, query.aggregate in (None, "count")
    what = "number" if counts else f"{_TOTALS[query.aggregate or 'count']} {phrases.measured(query, context.units)}"
    lead = (
        f"The {what} of {query.subject}{phrases.terms(query, context.units)}, by {phrases.name(query.group_by or '')}"
    )
    lines = [lead + (f", {phrases.extreme(query)}{'' if query.limit else ' first'}:" if query.order else ":")]
    priced = [{"currency": currency} for currency in _currencies(context, query, members)]  # asked for once
    lines += (
        f"  {row['name']}: {number(row['total']) if counts else amount(context, query, row['total'], priced)}"
        for row in rows[:SHOWN]
    )
    lines += [f"  and {'over ' * result.cut}{len(rows) - SHOWN} more"] * (len(rows) > SHOWN)
    return _finding(context, query, result, lines, [row["name"] for row in rows], members)


def _finding(
    context: Context, query: Query, result: Result, lines: list[str], value: Value, rows: Sequence[Row]
) -> Finding:
    lines += gaps.notes(query, partial(run, context))
    lines += predicted.notes(query, rows, store_of(context))
    if len(_currencies(context, query, rows) - {None}) > 1:
        lines.append("These prices are in different currencies, which I don't convert.")
    cites = [row["iri"].split(":")[3] for row in rows if row["iri"].startswith("urn:roomwise:")]
    if len(rows) == limits.GRAPH_ROWS:  # a total draws on rows that weren't fetched
        cites += [e.name for e in store_of(context).entries(CATALOGUE)] if query.subject == "products" else [EVERY_ROOM]
    has_unit = query.measure and query.aggregate != "count" and isinstance(value, int | float)
    return Finding(
        text="\n".join(lines),
        value=value,
        unit=field(query.subject, query.measure or "").unit if has_unit else None,
        query=result.text,
        cites=list(dict.fromkeys(cites)),
        source="the stored catalogues" if query.subject == "products" else "the stored rooms",
    )


def _none(context: Context, query: Query) -> str:
    if run(context, Query(subject=query.subject, aggregate="count")).rows:
        return f"I found no {_noun(query, 2)}{phrases.terms(query, context.units)}."
    return f"No {query.subject} are stored yet: add a {'catalogue' if query.subject == 'products' else 'room'} first."


def _noun(query: Query, size: int) -> str:
    return query.subject[: -1 if size == 1 else None] + " in the stored rooms" * (query.subject == "objects")


def _things(context: Context, query: Query, size: int, cut: bool = False) -> str:
    return f"{'Over ' * cut}{size:,} {_noun(query, size)}{phrases.terms(query, context.units)}"


def _lines(context: Context, query: Query, rows: Sequence[Row], size: int) -> list[str]:
    lines, names = [], Counter(row["name"] for row in rows)
    for row in rows[:SHOWN]:
        facts = [f"in {row['place']}"] if "place" in row else []
        name = row["name"]
        if (names[name] > 1 or name.isupper()) and row.get("description"):  # a series' name doesn't say what it is
            name += f" ({textwrap.shorten(row['description'], _DESCRIBED, placeholder='…')})"
        if "value" in row and query.measure != "price":
            facts.append(amount(context, query, row["value"], [row]))
        if row.get("price") is not None:
            facts.append(money(row["price"], row.get("currency")))
        if row.get("width") and row.get("depth"):
            facts.append(context.units.size(row["width"], row["depth"]))
        lines.append(f"  {name}" + (f": {', '.join(facts)}" if facts else ""))
    return lines + [f"  and {size - SHOWN:,} more"] * (size > SHOWN)


def amount(context: Context, query: Query, value: float, rows: Sequence[Row]) -> str:
    if query.measure == "price":
        currency, *others = _currencies(context, query, rows) or {None}
        return money(value, None if others else currency)
    return phrases.amount(value, query.subject, query.measure, context.units)


def _currencies(context: Context, query: Query, rows: Sequence[Row]) -> set[str | None]:
    """A total or a ranking may draw on more products than were fetched."""
    found = {row.get("currency") for row in rows}
    if query.measure == "price" and len(rows) >= limits.GRAPH_ROWS:
        found |= {row["name"] for row in run(context, query.listing().but(group_by="currency")).rows}
    return found
