"""What a query had to leave out for lack of data."""

from collections.abc import Callable, Iterator, Sequence

from roomwise import wording
from roomwise.kg.query import Result
from roomwise.kg.query.model import Filter, Query, Subject, walk
from roomwise.tools.graph import phrases

_IDENTITY = (
    None,
    "kind",
    "room_type",
    "name",
    "text",
    "room",
    "project",
    "file",
    "photos",
)  # to lack one is not to be it


def notes(query: Query, run: Callable[[Query], Result]) -> Iterator[str]:
    def count(subject: Subject, *where: Filter) -> int:
        rows = run(Query.model_construct(subject=subject, where=where, aggregate="count")).rows
        return int(rows[0]["total"]) if rows else 0

    def lacking(subject: Subject, where: Sequence[Filter], *more: str | None) -> Iterator[str]:
        for name in dict.fromkeys((*(field for one in where for field in _fields(one)), *more)):
            if name and name not in _IDENTITY:
                others = (one for one in where if name not in _fields(one))
                if number := count(subject, *others, Filter(field=name, op="known", negated=True)):
                    yield f"{number:,} {subject if number > 1 else subject[:-1]} with no {phrases.name(name)} on record"

    contents = [one for one in walk(query.where) if one.has is not None]
    missed = [*lacking(query.subject, query.where, query.measure, query.group_by)]
    for where in (*(one.has for one in contents), query.counting):
        missed += lacking("objects", where or ())
    if missed:
        yield f"Left out: {wording.listing(dict.fromkeys(missed))}."
    absence = any(one.negated or one.op[0] == "<" for one in contents) or (query.order == "lowest" and query.counting)
    if absence and count(query.subject, *query.where, Filter(field="partial", op="known")):
        yield "Some of these rooms were only described or scanned, so they may hold things that aren't listed."


def _fields(one: Filter) -> list[str | None]:
    if one.op == "known":
        return []
    return [one.field, *(field for inner in (*one.any, *one.all) for field in _fields(inner))]
