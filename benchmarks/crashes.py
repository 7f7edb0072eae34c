"""Breaks writes in three ways, and after each break compares the whole store with what had been acknowledged.

    python -m benchmarks.crashes [kills | disk | rlimit | neo4j] [ROUNDS]

`disk` fills a tmpfs of its own if it may mount one. `rlimit`, which it otherwise falls back on, caps the size of files.
It exits with 1 if a write was lost, doubled or half made.
"""

import os
import pickle
import random
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from benchmarks.writes import BROKEN, Writer, seed, strays
from roomwise import Roomwise
from roomwise.errors import Unavailable

KEPT, UNCLEAR = "refused, yet kept", "unclear errors"
FAULTS = (BROKEN, KEPT, UNCLEAR)


@contextmanager
def _forked(work):
    """Yields the child's id, and a pipe from it."""
    ours, theirs = os.pipe()
    if not (pid := os.fork()):
        try:
            work(os.fdopen(theirs, "wb", buffering=0))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(theirs)
    with os.fdopen(ours, "rb") as pipe:
        try:
            yield pid, pipe
        finally:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _expect(pipe, marks):
    """The child writes "(" and ")" round the store's own `write`, and "!" once the caller has its answer."""
    assert pipe.read(len(marks)) == marks, "a write failed"


def kills(rounds, folder):
    """Goes on until `rounds` kills have landed inside the store's own `write`."""
    roomwise, writer, tally, rng, took = Roomwise(folder / "store"), Writer(), Counter(), random.Random(0), {}
    roomwise.warm_up()  # this process never opens the store: its threads wouldn't outlive a fork

    def work(pipe):
        store = roomwise._library.store
        if not store.entries("room"):
            seed(roomwise)
        pickle.dump((writer.audit(roomwise), strays(roomwise), writer), pipe)
        write = store.write
        store.write = lambda *records: (pipe.write(b"("), write(*records), pipe.write(b")"))[1]
        while True:
            writer.write(roomwise)
            pipe.write(b"!")
            writer.advance()

    def acknowledge(count):
        for _ in range(count):
            writer.advance()
        tally["acknowledged"] += count

    inside = False
    while True:
        with _forked(work) as (pid, pipe):
            verdict, left, writer = pickle.load(pipe)
            tally[verdict] += inside or verdict == BROKEN
            tally[BROKEN] += left
            if tally["kills inside a write"] == rounds or tally[BROKEN]:
                return tally
            _expect(pipe, b"(")
            while writer.kind not in took or rng.random() < 0.4:
                start = time.monotonic()
                _expect(pipe, b")")
                took[writer.kind] = time.monotonic() - start
                _expect(pipe, b"!(")
                acknowledge(1)
            time.sleep(rng.uniform(0, took[writer.kind]))
            os.kill(pid, signal.SIGKILL)
            acknowledge((said := b"(" + pipe.read()).count(b"!"))
            inside = said.endswith(b"(")
            tally.update({"kills": 1, "kills inside a write": inside, f"kills inside: {writer.kind}": inside})


def _until_refused(writer, roomwise, tally, going=lambda: True):
    """The error's words, or None if there was none."""
    try:
        while going():
            writer.write(roomwise)
            writer.advance()
            tally["acknowledged"] += 1
    except Unavailable as error:
        tally[f"said: {error}"] += 1
        return str(error)
    except Exception as error:
        traceback.print_exc()
        tally[UNCLEAR] += 1
        return str(error)
    return None


def _judge(verdict, error, tally):
    tally[KEPT if verdict == "kept" and "whether it was kept" not in error else verdict] += 1


@contextmanager
def _filled(folder, spare):
    """Leaves `spare` bytes on a disk of our own; on any other, no file may grow past that."""
    if folder.is_mount():
        disk = os.statvfs(folder)
        (folder / "ballast").write_bytes(bytes(max(disk.f_bavail * disk.f_frsize - spare, 0)))
        yield
        (folder / "ballast").unlink()
    else:
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (spare, before[1]))
        yield
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def disk(rounds, folder):
    """One process throughout. The disk fills while the store is open, or else before it is opened."""
    writer, tally, rng = Writer(), Counter(), random.Random(0)
    with Roomwise(folder / "store") as roomwise:
        roomwise.warm_up()
        seed(roomwise)
        for round in range(rounds):
            if round % 2:
                roomwise.close()
            with _filled(folder, int(2 ** rng.uniform(10, 22))):
                error = _until_refused(writer, roomwise, tally)
            _judge(writer.audit(roomwise), error, tally)
            tally[BROKEN] += strays(roomwise)
            writer.write(roomwise)
            writer.advance()
    return tally + Counter({"on a tmpfs" if folder.is_mount() else "under RLIMIT_FSIZE": rounds})


def restarts(rounds, server, threads=3):
    """The server is killed while several threads write through one Roomwise, which is never restarted."""
    over, tallies = threading.Event(), [Counter() for _ in range(threads)]

    def work(writer, tally):
        while error := _until_refused(writer, roomwise, tally, lambda: not over.is_set()):
            while not over.wait(0.2):
                with suppress(Unavailable):
                    _judge(writer.audit(roomwise), error, tally)
                    break
        tally[BROKEN] += writer.audit(roomwise) != "not kept"

    def await_writes(count):
        goals = [tally["acknowledged"] + count for tally in tallies]
        while any(
            t["acknowledged"] < goal and not job.done() for t, goal, job in zip(tallies, goals, jobs, strict=True)
        ):
            time.sleep(0.05)

    with Roomwise(server.address) as roomwise, ThreadPoolExecutor(threads) as pool:
        roomwise.warm_up()
        seed(roomwise)
        jobs = [pool.submit(work, Writer(f"home{n}"), tally) for n, tally in enumerate(tallies)]
        try:
            for _ in range(rounds):
                await_writes(3)
                server.stop()
                server.start()
            await_writes(3)
        finally:
            over.set()
        for job in jobs:
            job.result()
        return sum(tallies, Counter({"restarts": rounds, BROKEN: strays(roomwise)}))


@contextmanager
def _small_disk(folder):
    mount = ["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder]
    mounted = not subprocess.run(mount, capture_output=True).returncode
    try:
        yield
    finally:
        if mounted:
            subprocess.run(["umount", folder], check=True)


def run(fault, rounds=None):
    if fault == "neo4j":
        from benchmarks import neo4j

        with neo4j.running() as server:
            return restarts(rounds or 5, server)
    with tempfile.TemporaryDirectory(prefix="roomwise-crashes-") as folder:
        if fault == "kills":
            return kills(rounds or 200, Path(folder))
        with _small_disk(folder) if fault == "disk" else nullcontext():
            return disk(rounds or 50, Path(folder))


if __name__ == "__main__":
    failed = False
    for fault in sys.argv[1:2] or ("kills", "disk", "neo4j"):
        tally = run(fault, *map(int, sys.argv[2:3]))
        print(fault, *(f"  {tally[what]:5} {what}" for what in dict.fromkeys((*FAULTS, *sorted(+tally)))), sep="\n")
        failed |= any(tally[what] for what in FAULTS)
    sys.exit(failed)
