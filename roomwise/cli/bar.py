"""Shows the progress of long work on standard error."""

import sys
from typing import TYPE_CHECKING, Self

from roomwise.progress import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Display


class Bar:
    """A bar in a terminal; elsewhere a line for each tenth, so that a log stays short."""

    def __init__(self) -> None:
        self._display: Display | None = None
        self._last: tuple[str, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display:
            self._display.stop()
        self._display = None

    def show(self, now: Progress) -> None:
        if sys.stderr.isatty():
            self._draw(now)
        elif self._last != (tenth := (now.task, 10 * now.done // now.total)):
            self._last = tenth
            print(f"{now.task}: {now.done:,} of {now.total:,}", file=sys.stderr)

    def _draw(self, now: Progress) -> None:
        from rich import console, progress

        if not self._display:
            self._display = progress.Progress(console=console.Console(stderr=True), transient=True)
            self._display.add_task("")
            self._display.start()
        self._display.update(self._display.task_ids[0], description=now.task, completed=now.done, total=now.total)
        if now.done == now.total:
            self.__exit__()
