"""Oxigraph can't be interrupted from Python, so a query runs on a copy of the store, in a child that can be killed."""

import json
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from roomwise import limits
from roomwise.errors import BadInput, Unavailable
from roomwise.kg.raw.bounds import Query, slot
from roomwise.kg.raw.prefixes import PREFIXES
from roomwise.kg.raw.result import Result
from roomwise.ontology.accessor import shipped_files

_CHILD = Path(__file__).with_name("child.py")
_COPY = "query-"
_ABANDONED_S = 4 * limits.QUERY_SECONDS


def run(query: Query, folder: Path, back_up: Callable[[Path], object]) -> Result:
    """The copy is made in the store's `folder`, so that its files are hard links and its size costs nothing."""
    copy = folder / f"{_COPY}{token_hex(8)}"
    with slot(query):
        try:
            back_up(copy)
            return _in_child(query, copy if copy.exists() else None)
        finally:
            shutil.rmtree(copy, ignore_errors=True)


def sweep(folder: Path) -> None:
    """Removes the copies left by a process that was killed in mid-query."""
    for copy in folder.glob(f"{_COPY}{'[0-9a-f]' * 16}*"):
        with suppress(OSError):
            if time.time() - copy.stat().st_mtime > _ABANDONED_S:
                shutil.rmtree(copy)


def _in_child(query: Query, copy: Path | None) -> Result:
    job = {
        **vars(query),
        "copy": copy,
        "ontology": shipped_files(),
        "prefixes": PREFIXES,
        "bytes": limits.QUERY_RESULT_BYTES,
        "memory": limits.QUERY_MEMORY_BYTES,
    }
    try:
        child = subprocess.run(
            [sys.executable, "-P", _CHILD],
            input=json.dumps(job, default=str).encode(),
            capture_output=True,
            timeout=query.seconds,
        )
    except subprocess.TimeoutExpired:
        raise query.overdue() from None
    if child.returncode == -signal.SIGSEGV:
        raise BadInput("The query is nested too deeply.")
    if child.returncode < 0 or b"MemoryError" in child.stderr:
        raise BadInput(f"The query was stopped at the memory limit of {limits.QUERY_MEMORY_BYTES / 2**30:g} GB.")
    if child.returncode:
        raise Unavailable("The query couldn't be run on a copy of the store. Check that its disk has space.")
    reply = json.loads(child.stdout)
    if "refused" in reply:
        raise BadInput(reply["refused"])
    return Result.of_sparql(reply)
