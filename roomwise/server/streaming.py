"""Long work: its result as JSON or, for a client that accepts them, its steps as server-sent events."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from queue import Empty, SimpleQueue
from typing import Any

from flask import Response, request
from pydantic import BaseModel

from roomwise import progress
from roomwise.server import admission, problems, spec

EVENTS = "text/event-stream"

Emit = Callable[[str, BaseModel], None]
Work = Callable[[Emit], BaseModel]

_HEARTBEAT_S = 10  # proxies drop a silent connection
_SAMPLE = 'event: progress\ndata: {"task": "Reading rooms", "done": 1, "total": 2}\n\n:\n\nevent: result\ndata: {…}\n\n'
_STREAM = {EVENTS: {"schema": {"type": "string"}, "example": _SAMPLE}}


def described(model: type[BaseModel], steps: str = "") -> dict[str, Any]:
    """The OpenAPI response of a route that uses `respond`. `model` must be in `MODELS` of the route's module."""
    events = f"{steps}`progress` (`task`, `done`, `total`), and last `result`, or `error` with a problem document"
    return {
        "description": f"The result. With `Accept: {EVENTS}`, the status is 200 and the body is events of JSON: "
        f"{events}. `result` holds what the plain call returns. A refusal before the first event has its own status.",
        "content": {"application/json": {"schema": spec.ref(model)}} | _STREAM,
    }


def created(model: type[BaseModel]) -> dict[Any, Any]:
    """The responses of a route that calls `respond` with 201."""
    return {201: described(model), 200: {"description": "Only as a stream: see 201.", "content": _STREAM}}


def respond(work: Work, status: int = 200) -> Response:
    """`work` may run on another thread, so it must not touch the request."""
    slot, turn = admission.slot(), admission.turn if admission.is_upload() else nullcontext

    def run(emit: Emit) -> BaseModel:
        with slot, turn():
            return work(emit)

    if request.accept_mimetypes.best_match(["application/json", EVENTS]) != EVENTS:
        return spec.reply(run(lambda *_: None), status)
    events: SimpleQueue[tuple[str, Any]] = SimpleQueue()
    try:
        threading.Thread(target=_produce, args=(run, events), daemon=True).start()
    except RuntimeError:  # the system has no thread to spare
        slot.close()
        raise
    first = _next(events)
    if first[0] == "error":  # nothing has been sent, so the refusal can still have its own status
        raise first[1]
    return Response(_stream(first, events), mimetype=EVENTS, headers={"X-Accel-Buffering": "no"})


def _produce(work: Work, events: "SimpleQueue[tuple[str, Any]]") -> None:
    try:
        with progress.listening(lambda now: events.put(("progress", json.dumps(now._asdict())))):
            result = work(lambda name, model: events.put((name, model.model_dump_json())))
        events.put(("result", result.model_dump_json()))
    except Exception as error:
        events.put(("error", error))


def _next(events: "SimpleQueue[tuple[str, Any]]") -> tuple[str, Any]:
    try:
        return events.get(timeout=_HEARTBEAT_S)
    except Empty:
        return "", None


def _stream(event: tuple[str, Any], events: "SimpleQueue[tuple[str, Any]]") -> Iterator[str]:
    while True:
        name, data = event
        data = problems.of(data).model_dump_json() if name == "error" else data
        yield f"event: {name}\ndata: {data}\n\n" if name else ":\n\n"
        if name in ("result", "error"):
            return
        event = _next(events)
