"""How much work the server takes on at once, so that a crowd can exhaust neither its threads nor its memory."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import Flask, g, request
from werkzeug.exceptions import TooManyRequests

from roomwise import limits, progress

_PATIENCE_S = 1


class Budget:
    """A semaphore that is taken in amounts."""

    def __init__(self, size: int) -> None:
        self.left, self._changed = size, threading.Condition()

    @contextmanager
    def taken(self, amount: int = 1, patience: float | None = _PATIENCE_S) -> Iterator[None]:
        with self._changed:
            if not self._changed.wait_for(lambda: self.left >= amount, patience):
                raise TooManyRequests("Roomwise is busy with other work. Try again shortly.", retry_after=2)
            self.left -= amount
        try:
            yield
        finally:
            with self._changed:
                self.left += amount
                self._changed.notify_all()


_slots = Budget(limits.LONG_REQUESTS)
_bytes = Budget(limits.UPLOAD_BYTES_HELD)
_turns = Budget(limits.UPLOADS_AT_ONCE)


def install(app: Flask) -> None:
    @app.before_request
    def weigh() -> None:
        """Before a route reads the files into memory."""
        g.held = ExitStack()
        if is_upload():
            g.held.enter_context(_bytes.taken(min(request.content_length or 0, limits.UPLOAD_BYTES)))

    @app.teardown_request
    def release(_: BaseException | None) -> None:
        g.get("held", ExitStack()).close()


def is_upload() -> bool:
    return request.mimetype == "multipart/form-data"


def slot() -> ExitStack:
    """A place for long work, with all that its request holds. Leave it when the work ends, on whichever thread."""
    held: ExitStack = g.held
    held.enter_context(_slots.taken())
    return held.pop_all()


@contextmanager
def turn() -> Iterator[None]:
    """Uploads queue: a picture or scan that is being read takes many times its file's size."""
    if not _turns.left:
        progress.reporter("Waiting for other uploads", 1, at_once=True)
    with _turns.taken(patience=None):
        yield
