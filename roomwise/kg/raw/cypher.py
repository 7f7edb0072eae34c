"""Runs a checked Cypher query in a transaction that may only read, with a timeout."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import Any

from neo4j import ManagedTransaction, Session, graph, unit_of_work
from neo4j.exceptions import Neo4jError
from neo4j.spatial import Point

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.kg.raw import clauses
from roomwise.kg.raw.bounds import Query, slot
from roomwise.kg.raw.result import Result, finite

Sessions = Callable[[], AbstractContextManager[Session]]

_BARRED_STEP = re.compile(r"LoadCSV|Procedure|Show|Terminate|Transaction")
_GRACE_S = 5  # the server looks for overdue transactions only every few seconds


def run(query: Query, sessions: Sessions) -> Result:
    """Neo4j can't interrupt every expression, so we stop waiting, while the query keeps its slot until it ends."""
    text = clauses.checked(query.text)
    outcome: Future[Result] = Future()
    started = threading.Event()

    @unit_of_work(timeout=query.seconds)
    def read(tx: ManagedTransaction) -> Result:
        try:
            _check_plan(tx, text)
            return _rows(tx, text, query.rows)
        except Neo4jError as error:
            raise _refusal(error, query) or error from None

    def work() -> None:
        try:
            with slot(query), sessions() as session:
                started.set()
                outcome.set_result(session.execute_read(read))
        except Exception as error:
            outcome.set_exception(error)
        finally:
            started.set()

    threading.Thread(target=work, daemon=True, name="roomwise-query").start()
    started.wait()
    try:
        return outcome.result(query.seconds + _GRACE_S)
    except TimeoutError:
        raise query.overdue() from None


def _check_plan(tx: ManagedTransaction, text: str) -> None:
    """A second opinion, from the server's own parser. EXPLAIN runs nothing."""
    summary = tx.run(f"EXPLAIN {text}").consume()
    if summary.query_type != "r" or not summary.plan or any(map(_BARRED_STEP.match, _steps(summary.plan))):
        raise BadInput(clauses.READ_ONLY)


def _steps(plan: dict[str, Any]) -> Iterator[str]:
    yield plan["operatorType"]
    for child in plan.get("children", ()):
        yield from _steps(child)


def _rows(tx: ManagedTransaction, text: str, most: int) -> Result:
    found = tx.run(text)
    columns, room = list(found.keys()), limits.QUERY_RESULT_BYTES
    rows: list[list[Any]] = []
    for record in found:
        row = [*map(_plain, record)]
        room -= len(json.dumps(row))
        if len(rows) == most or room < 0:
            return Result(columns, rows, truncated=True)
        rows.append(row)
    return Result(columns, rows)


def _refusal(error: Neo4jError, query: Query) -> BadInput | None:
    """None where the fault is the server's, not the query's."""
    code = error.code or ""
    if "TimedOut" in code or "Terminated" in code:
        return query.overdue()
    if "OutOfMemory" in code or "MemoryLimit" in code:
        return BadInput("The query was stopped at Neo4j's memory limit.")
    if "StackOverFlow" in code:
        return BadInput("The query is nested too deeply.")
    if "AccessMode" in code:
        return BadInput(clauses.READ_ONLY)
    if ".Statement." not in code:
        return None
    cause = (error.message or "").partition("\n")[0]
    line = re.search(r"\(line (\d+), column", cause)
    cause = re.split(r": expected |\s*\(line \d", cause)[0][:200].rstrip(".")
    return BadInput(f"Neo4j can't run the query: {cause}{f' (line {line[1]})' if line else ''}.")


def _plain(value: Any) -> Any:
    match value:
        case None | bool() | int() | float() | str():
            return finite(value)
        case graph.Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case graph.Relationship():
            return {"type": value.type, "properties": _plain(dict(value))}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [_plain(value.start_node), *(_plain(part) for step in steps for part in step)]
        case dict():
            return {key: _plain(part) for key, part in value.items()}
        case list() | Point():
            return [*map(_plain, value)]
    return str(value)  # dates, times and durations, in ISO 8601
