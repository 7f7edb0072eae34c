"""The catalogue's products that would fit in a place in this room."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import Literal

from roomwise import limits
from roomwise.kg.query import Filter, Query, Result, Row
from roomwise.rooms import fitting
from roomwise.rooms.relations import Relation
from roomwise.tools.findings import Context, Finding
from roomwise.tools.graph.querying import listed, run
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.fit import fit
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import SURFACES, Which, box_of, the

Size = tuple[float, float, float]


@tool("graph", quotes=True)
def products_that_fit(
    context: Context,
    query: Query,
    place: Relation | Literal["between", "through", "instead"] | None = None,
    by: tuple[Which, ...] = (),
) -> Iterator[Finding]:
    """The products of a query that would fit in this room, or in a `place` by its things."""
    scene, length = context.scene, context.units.length
    if scene.is_blank:
        raise Unanswerable("Tell me which room it has to fit in, and I'll measure the gap.", "the room")
    where = (*query.where, *(Filter(field=side, op=">", value=0) for side in ("width", "depth")))
    findings = []
    if (
        place == "beside"
        and by
        and by[0].name not in SURFACES
        and (anchor := the(scene, by[0], lambda t: t.name)[0]).item
    ):
        if not scene.floor:
            raise Unanswerable("I can't tell without the room's width and length.", "the room's shape")
        gap = math.floor(100 * fitting.beside(scene, anchor, box_of(scene, anchor))) / 100
        name = refer(scene, anchor)
        where += (Filter(any=tuple(Filter(field=side, op="<=", value=gap) for side in ("width", "depth"))),)
        assumed = [f"a typical size for {name}"] if anchor.assumed & {"width", "depth"} else []
        text = f"The wider gap beside {name} is {length(gap)}."
        findings.append(Finding(text=text, value=gap, unit="m", objects=[anchor.id], assumptions=assumed))

    kind = next((str(one.value) for one in query.where if one.field == "kind" and not one.negated), "item")

    def fits(size: Size) -> bool:
        width, depth, height = size
        found = next(fit(context, kind, width, depth, height or None, place=place, by=by, which_one="another"))
        return found.value is True

    wanted = query.but(subject="products", aggregate=None, group_by=None)
    every = wanted.but(where=where, limit=None, skip=0)
    result = run(context, every, limits.GRAPH_SCANNED)
    sizes = _fitting({_size(row) for row in result.rows}, fits)
    rows = [row for row in result.rows if _size(row) in sizes]
    given = rows[query.skip :][: query.limit]
    cut = len(given) > limits.GRAPH_ROWS
    answer = listed(context, wanted.but(where=where), Result(given[: limits.GRAPH_ROWS], result.text, cut))
    answer.text += f"\n{len(rows):,} fit in all." * cut
    answer.text += "\nEach would fit there." * bool(rows)
    if missed := len(result.rows) - len(rows):
        answer.text += f"\n{missed:,} {'more ' * bool(rows)}matched the query, but wouldn't fit there."
    if query.aggregate == "count":
        answer.value = len(rows)
    yield from (answer, *findings)


def _size(row: Row) -> Size:
    return row["width"], row["depth"], row["height"] or 0.0


def _fitting(sizes: set[Size], fits: Callable[[Size], bool]) -> set[Size]:
    """Whatever is no larger than a thing that fits fits too, and so with misfits, so few sizes need trying."""
    found: set[Size] = set()
    while left := sorted(sizes, key=lambda size: (size[0] * size[1], size)):
        tried = left[len(left) // 2]
        does = fits(tried)
        # A height of 0 is unknown, and says nothing of the known ones.
        alike = (size for size in left if bool(size[2]) == bool(tried[2]))
        settled = {size for size in alike if all(map(operator.le if does else operator.ge, size, tried))}
        found |= settled if does else set()
        sizes = sizes - settled
    return found
