"""Questions across all the stored rooms and catalogues."""

import re
from dataclasses import replace
from typing import Any

from roomwise import limits, wording
from roomwise.agents import citing, composer
from roomwise.agents.answer import Answer
from roomwise.agents.chat import asking, comparing, rooms, sifting
from roomwise.agents.chat.state import State
from roomwise.agents.planner import graph
from roomwise.agents.planner.graph.judging import judging
from roomwise.agents.planner.phrasing import BUDGET
from roomwise.agents.planner.slots import BUILDERS, units_of
from roomwise.kg.products import CATALOGUE
from roomwise.kg.query import Filter, Query
from roomwise.kg.query.model import walk
from roomwise.ontology.terms import Quality
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding, Value
from roomwise.tools.graph import phrases, summaries
from roomwise.tools.graph.querying import run, store_of
from roomwise.tools.registry import Unanswerable

_ONE_ROOM = re.compile(r"(?i)\b(which|what) room\b(?!s)")
_NEEDS = re.compile(r"(?i)\W*(?:\w+(?:['’]\w+)? ){0,3}(?:needs?|wants?|looking for) (something (?:to|for|that) .+)")
_SUPERLATIVE = re.compile(r"(?i)\b(\w{3,}est|most|least)\b")


def answer(state: State, text: str) -> Answer | None:
    """None for a question on the room, or rooms, in hand."""
    memory, context = state.memory, state.context
    last, memory.search = memory.search, None
    if (need := _NEEDS.match(text)) and state.scene.is_blank and store_of(context).entries(CATALOGUE):
        return asking.ask(state, f"Search the catalogue for {need[1]}", text)
    judged = judging(text, context.scene.ontology)
    try:
        search = graph.understand(judged.rest if judged else text, context, state.planner.parser, last)
    except Unanswerable as unknown:
        return Answer(text=unknown.finding.text, status="needs_input", findings=[unknown.finding])
    if not search or not (query := _scoped(state, search, text, bool(judged))):
        return None
    if judged and not (query.subject == "rooms" and run(context, Query(subject="rooms", aggregate="count")).rows):
        return None
    parse = state.parse(text)
    if query.subject == "products" and _is_no_query(state, search, text):
        return None
    context = replace(context, units=units_of(parse) or context.units)
    kept: Query | None = query
    if judged:
        reply = sifting.answer(state, text, judged, Query(subject="rooms", where=query.where), context)
        reply.text = "\n".join([reply.text, *_owned_up(search), *_shown(reply.findings[0].query)])
        kept = query if judged.ranks else _only(reply.value)
    elif query.subject == "rooms" and search.passed_over and (_SUPERLATIVE.search(text) or parse.terms(Quality)):
        reply = _compared(state, text, Query(subject="rooms", where=query.where), context)
    elif search.passed_over and query == Query(subject=query.subject):  # with its one condition gone, all would match
        words = wording.listing(f"“{word}”" for word in search.passed_over)
        hint = "Try a figure, a thing or a quality, as in “under 10 m²”, “with a desk” or “that feel cramped”."
        return Answer(text=f"I can't pick {query.subject} by {words}. {hint}", status="needs_input")
    else:
        findings = _findings(state, search, query, context, text)
        if not findings[0].value:
            findings[0].text += _among_all(search, context)
        reply = citing.cited(_worded(search, findings), text, context)
        reply.text = "\n".join([reply.text, *_shown(findings[0].query)])
    for finding in reply.findings:
        state.on_finding(finding)
    memory.search, memory.question, memory.comparing, memory.waiting = kept, None, False, False
    memory.findings = reply.findings[:2]
    memory.turn_to([])
    return reply


def _is_no_query(state: State, search: graph.Search, text: str) -> bool:
    """Loose words are for the search by meaning, and a budget may be for advice on the room."""
    parse = state.parse(text)
    intent = state.intent(text)
    if intent == "search" and BUILDERS[intent](parse):
        reading = search.reading
        return not reading.query.measure and search.fits is None and len(reading.query.where) < 2
    return intent in ("advise", "how-to") and not state.scene.is_blank and bool(BUDGET.search(text))


def _scoped(state: State, search: graph.Search, text: str, judges: bool) -> Query | None:
    """With a home in hand, "the rooms" are its own. Simple questions on them are the comparer's."""
    query = search.reading.query
    if query.subject == "products" or search.is_wide or search.is_follow_up:
        return query
    memory = state.memory
    if _ONE_ROOM.search(text) and (memory.comparing or (memory.compared and re.search(r"er\W*$", text))):
        return None  # of the rooms just compared
    if len(rooms.meant(state, text)) > 1 and (judges or search.passed_over or query.order):
        return None  # "which room is bigger, the lounge or the study?"
    fields = {one.field for one in walk(query.where)}
    if len(state.home) == 1 or "project" in fields:
        return query
    room = state.scene.room
    if not (room.id and room.project) or fields <= {"room_type"}:
        return None
    return query.but(where=(*query.where, Filter(field="project", value=room.project)))


def _findings(state: State, search: graph.Search, query: Query, context: Context, text: str) -> list[Finding]:
    reading = search.reading
    if search.fits is not None:
        if named := rooms.meant(state, search.fits):
            rooms.enter(state, named[0][0])
            context = replace(context, scene=state.scene)
        plan = BUILDERS["fit"](state.parse(f"would a new cabinet fit {search.fits}?"))
        given: dict[str, Any] = plan.steps[0].arguments if plan else {}
        place: dict[str, Any] = {name: given[name] for name in ("place", "by") if name in given}
        return TOOLS["products_that_fit"](context, {"query": query, **place}, text)
    if reading.among:
        scope = query.where[len(reading.query.where) :]  # the home in hand
        return [summaries.share(context, query, reading.among.but(where=(*reading.among.where, *scope)))]
    if summary := {"range": summaries.spread, "lacking": summaries.lacking}.get(reading.wants):
        return [summary(context, query)]
    if (field := reading.then) and (best := run(context, query).rows[:10]):
        same = [Filter(any=tuple(Filter(field="name", value=row["name"]) for row in best))]
        if query.measure:  # names can repeat
            same.append(Filter(any=tuple(Filter(field=query.measure, value=row["value"]) for row in best)))
        query = Query(subject=query.subject, where=(*query.where, *same), measure=field)
    return TOOLS["query_graph"](context, {"query": query}, text)


def _among_all(search: graph.Search, context: Context) -> str:
    """A follow-up that finds nothing may have been meant as a new question."""
    alone = search.alone
    if not (alone and alone.where) or alone.where == search.reading.query.where or search.reading.wants == "all":
        return ""
    rows = run(context, Query(subject=alone.subject, where=alone.where, aggregate="count")).rows
    total, terms = rows[0]["total"] if rows else 0, phrases.terms(alone, context.units)
    return f"\nAmong all {alone.subject}, {f'{total:,}' if total else 'none'} match{'es' * (total == 1)}{terms}."


def _worded(search: graph.Search, findings: list[Finding]) -> Answer:
    first, wants = findings[0], search.reading.wants
    lines = [finding.text for finding in reversed(findings)]
    if first.missing:
        return Answer(text="\n".join(lines), status="needs_input", findings=findings)
    value, unit = first.value, first.unit
    if wants == "groups" and isinstance(value, list):
        value = len(value)
        lines[0] = f"{'At least ' * (value == limits.GRAPH_ROWS)}{value}. {lines[0]}"
    elif wants in ("any", "all"):
        value, unit = (first.value not in ([], None)) == (wants == "any"), None
        lines[0] = f"{'Yes' if value else 'No'}. {'I looked for exceptions. ' * (wants == 'all')}{lines[0]}"
    lines += [*composer.assumed(findings), *_owned_up(search)]
    return Answer(text="\n".join(lines), value=value, unit=unit, findings=findings)


def _owned_up(search: graph.Search) -> list[str]:
    words = wording.listing(f"“{word}”" for word in search.passed_over)
    return [f"I didn't follow {words}, and left that out."] if search.passed_over else []


def _only(names: Value) -> Query | None:
    """The query for just these rooms, for a follow-up to narrow."""
    if not isinstance(names, list) or not 0 < len(names) <= limits.GRAPH_FILTERS // 2:
        return None
    return Query(subject="rooms", where=(Filter(any=tuple(Filter(field="name", value=name) for name in names)),))


def _compared(state: State, text: str, query: Query, context: Context) -> Answer:
    """For a superlative that is neither a field nor a named quality, such as "the most free floor"."""
    result = run(context, query, limits.ROOMS_JUDGED)
    scenes = [scene for row in result.rows if (scene := state.lookup(row["name"]))]
    if len(scenes) < 2:
        return Answer(text="I need two stored rooms like that to compare.", status="needs_input")
    reply = comparing.across(state.parse(f"which {text}"), scenes, context, state.planner)
    lines = [reply.text, *[f"I judged only the first {len(scenes)}, by name."] * result.cut]
    found = Finding(question=text, tool="graph", text=f"{len(scenes)} rooms were judged.", query=result.text)
    found.source, found.cites = "the stored rooms", [id for scene in scenes if (id := scene.room.id)]
    named = [one for one in reply.findings if f"  {one.text.partition(': ')[0]}: " in reply.text]
    return reply.model_copy(update={"text": "\n".join(lines + _shown(result.text)), "findings": [found, *named]})


def _shown(query: str | None) -> list[str]:
    return ["The query:", *(f"    {line}" for line in query.splitlines())] if query else []
