"""Answers that take two queries: a share, a range, and the groups that have no match."""

from roomwise import limits, wording
from roomwise.kg.chats import EVERY_ROOM
from roomwise.kg.query import Query
from roomwise.tools.findings import Context, Finding
from roomwise.tools.graph import phrases
from roomwise.tools.graph.querying import SHOWN, amount, query_graph, run


def share(context: Context, query: Query, among: Query) -> Finding:
    """`query` counts some of the things that `among` counts."""
    found = next(query_graph(context, query))
    if rows := run(context, among).rows:
        whole, part = rows[0]["total"], found.value if isinstance(found.value, int) else 0
        of = f"{part:,} of {whole:,} {among.subject}{phrases.terms(among, context.units)}"
        found.text = f"{context.units.say(part / whole, 'share')}: {of}.\n{found.text}"
        found.value, found.unit = round(part / whole, 4), "share"
    return found


def spread(context: Context, query: Query) -> Finding:
    """`query` lists things with their measure, the lowest first."""
    found = next(query_graph(context, query))
    if ends := [row for order in ("lowest", "highest") for row in run(context, query.but(order=order)).rows[:1]]:
        low, high = (amount(context, query, row["value"], [row]) for row in ends)
        found.text = f"From {low} to {high}.\n{found.text}"
        found.value = [float(row["value"]) for row in ends]
    return found


def lacking(context: Context, query: Query) -> Finding:
    """The projects in which `query`, which is grouped by project, finds nothing."""
    every, having = (
        run(context, one, limits.GRAPH_SCANNED) for one in (Query(subject="rooms", group_by="project"), query)
    )
    names = sorted({row["name"] for row in every.rows} - {row["name"] for row in having.rows}, key=str.casefold)
    lead = f"Of {wording.tally(len(every.rows), 'project')}, {len(names) or 'none'} {'have' if names[1:] else 'has'}"
    lines = [f"{lead} no {query.subject}{phrases.terms(query, context.units)}{':' if names else '.'}"]
    lines += [f"  {name}" for name in names[:SHOWN]] + [f"  and {len(names) - SHOWN:,} more"] * (len(names) > SHOWN)
    return Finding(text="\n".join(lines), value=names, query=having.text, cites=[EVERY_ROOM], source="the stored rooms")
