"""Many clients ask and write at once, on loopback. Each checks that it is told its own room's latest facts."""

import argparse
import json
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.serving import Client, served

BEDROOM = json.loads((Path(__file__).parent.parent / "examples" / "bedroom.json").read_text())
QUESTIONS = {
    "How wide is the bed?": "width",
    "What is the width of the bed?": "width",
    "How high is the ceiling?": "height",
    "How tall is the room?": "height",
    "How far is the bed from the desk?": None,
    "What is the floor area?": None,
}
WRITES = 0.1  # of the requests; besides, every answer is stored as a turn of a chat


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    writes: int = 0
    crossed: int = 0


def visit(port, number, until):
    """No two clients' rooms ever have the same bed width or height."""
    client, chance, tally = Client(port), random.Random(number), Tally()
    room = client.call("POST", "/rooms", BEDROOM | {"name": f"room {number}"})["rooms"][0]
    bed = next(thing for thing in room["objects"] if thing["label"] == "bed")
    facts, chat = {}, None

    def write():
        own = number / 100 + chance.randrange(10) / 1000
        facts.update(width=1.4 + own, height=2.4 + own)
        changes = [
            {"op": "set", "target": bed["id"], "fields": {"size": [facts["width"], *bed["size"][1:]]}},
            {"op": "set", "target": "room", "fields": {"height": facts["height"]}},
        ]
        client.call("PATCH", f"/rooms/{room['id']}", {"changes": changes})
        tally.writes += 1

    write()
    while (start := time.monotonic()) < until:
        try:
            if chance.random() < WRITES:
                write()
                chat = None
                continue
            question, fact = chance.choice([*QUESTIONS.items()])
            answer = client.call("POST", "/ask", {"question": question, "room": room["id"], "chat": chat})
            tally.seconds.append(time.monotonic() - start)
            wrong = fact and abs(answer["value"] - facts[fact]) > 0.0005
            tally.crossed += bool(wrong or answer["room"] != room["id"] or chat not in (None, answer["chat"]))
            chat = answer["chat"]
            if not isinstance(answer["value"], float | int):
                tally.errors.append(f"{question} wasn't measured: {answer['text']}")
        except Exception as error:
            tally.errors.append(repr(error))
    client.connection.close()
    return tally


def run(server, clients, seconds):
    process, memory = psutil.Process(server.pid), []
    cpu, start = sum(process.cpu_times()[:2]), time.monotonic()
    with ThreadPoolExecutor(clients) as pool:
        visits = [pool.submit(visit, server.port, number, start + seconds) for number in range(clients)]
        while wait(visits, seconds / 12).not_done:
            memory.append(round(process.memory_info().rss / 2**20))
    elapsed, tallies = time.monotonic() - start, [visit.result() for visit in visits]
    times = [second for tally in tallies for second in tally.seconds]
    errors = [error for tally in tallies for error in tally.errors]
    return {
        "answers a second": round(len(times) / elapsed, 1),
        "room edits a second": round(sum(tally.writes for tally in tallies) / elapsed, 1),
        "median ms": round(1000 * statistics.median(times)),
        "95th percentile ms": round(1000 * statistics.quantiles(times, n=20)[-1]),
        "server CPU ms an answer": round(1000 * (sum(process.cpu_times()[:2]) - cpu) / len(times), 1),
        "errors": len(errors),
        "first errors": errors[:3],
        "crossed answers": sum(tally.crossed for tally in tallies),
        "server MB over time": memory,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as store, served(store) as server:
        for name, figure in run(server, options.clients, options.seconds).items():
            print(f"{name}: {figure}")


if __name__ == "__main__":
    main()
