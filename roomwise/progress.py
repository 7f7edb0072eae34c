"""Long work says how far it has got, and whichever front end started it shows that."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T", covariant=True)
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 4)
_AHEAD = 64
_QUIET_S = 0.5  # work that ends sooner isn't reported, and reports come no oftener


class Countable(Protocol[T]):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class Progress(NamedTuple):
    task: str
    done: int
    total: int


_listener: ContextVar[Callable[[Progress], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Calls `listener` for the work that this thread does inside the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def reporter(task: str, total: int, at_once: bool = False) -> Callable[[int], None]:
    """A function to call, from any thread, with how much is done. `at_once` is for work that is known to be slow."""
    listener, start = _listener.get(), time.monotonic()
    told = start
    if listener and at_once:
        listener(Progress(task, 0, total))

    def report(done: int) -> None:
        nonlocal told
        if listener and (time.monotonic() - told > _QUIET_S or (done == total and (at_once or told != start))):
            told = time.monotonic()
            listener(Progress(task, min(done, total), total))

    return report


def track(items: Countable[T], task: str) -> Iterator[T]:
    report = reporter(task, len(items))
    for done, item in enumerate(items, 1):
        yield item
        report(done)


def in_parallel(work: Callable[[T], R], items: Sequence[T], task: str) -> Iterator[R]:
    """For work that a network does outside the interpreter. In order, and only a little ahead: results may be large."""
    with ThreadPoolExecutor(_THREADS) as pool:
        results = (one for at in range(0, len(items), _AHEAD) for one in pool.map(work, items[at : at + _AHEAD]))
        yield from (next(results) for _ in track(items, task))
