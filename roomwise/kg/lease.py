"""Shares something that only one process may hold: keeps it while it's in use, and lets it go when idle or asked."""

import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from roomwise.errors import Unavailable

T = TypeVar("T")
R = TypeVar("R")

IDLE_S = 2.0
PATIENCE_S = 6.0
_POLL_S = 0.05


class Lease(Generic[T]):
    """A process queues by holding a second lock, which is how a busy holder learns that someone is waiting."""

    def __init__(self, folder: Path, open: Callable[[], T], patience: float = PATIENCE_S) -> None:
        self._folder, self._open, self._patience = folder, open, patience
        self._held: BaseFileLock | None = None
        self._turn = threading.RLock()
        self._resource: T | None = None
        self._used = 0.0

    def run(self, work: Callable[[T], R]) -> R:
        """Calls `work` with the resource, one thread at a time. It must keep no reference to it."""
        deadline = time.monotonic() + self._patience
        with self._turn:
            try:
                if self._resource is None:
                    self._take(deadline)
                assert self._resource is not None
                return work(self._resource)
            except Exception as error:
                traceback.clear_frames(error.__traceback__)  # a kept traceback would keep the resource open
                raise
            finally:
                self._used = time.monotonic()

    def release(self) -> None:
        with self._turn:
            self._resource = None  # dropping the last reference closes it
            if self._held:
                self._held.release()

    def _lock(self, name: str) -> BaseFileLock:
        """Made at each use, since one that was made before a fork can't be used after it."""
        return FileLock(self._folder / f"{name}.lock", thread_local=False)

    def _take(self, deadline: float) -> None:
        self._held = self._lock("held")
        try:
            with self._lock("queue").acquire(max(deadline - time.monotonic(), 0), _POLL_S / 5):
                self._held.acquire(max(deadline - time.monotonic(), 0), _POLL_S / 5)
        except Timeout:
            raise Unavailable("The store is busy: another Roomwise process is holding it. Try again shortly.") from None
        try:
            self._resource = self._open()
        except BaseException:
            self._held.release()
            raise
        threading.Thread(target=self._watch, daemon=True, name="roomwise-lease").start()

    def _watch(self) -> None:
        while True:
            time.sleep(2 * _POLL_S)
            with self._turn:
                if self._resource is None or time.monotonic() - self._used > IDLE_S or self._wanted():
                    return self.release()

    def _wanted(self) -> bool:
        try:
            with self._lock("queue").acquire(timeout=0):
                return False
        except OSError:  # Timeout is one; and if the folder has gone, there is nothing to hold
            return True
