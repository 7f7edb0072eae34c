"""Answer times through Python, HTTP and the command, on the test wordings and on a room with ten times the objects."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.serving import Client, served
from benchmarks.wordings import room_path, rows
from roomwise import Room, Roomwise


def tiled(path, copies=10):
    """The same furniture, repeated along a longer room."""
    room = json.loads(path.read_text())
    width = max(x for x, _ in room["outline"])
    objects = [
        item | {"id": None, "center": [item["center"][0] + n * width, *item["center"][1:]]}
        for n in range(copies)
        for item in room["objects"]
    ]
    outline = [[x * copies, y] for x, y in room["outline"]]
    doors = [o for o in room["openings"] if o["kind"] == "door" and max(o["start"][0], o["end"][0]) < width]
    return Room.of(room | {"objects": objects, "outline": outline, "openings": doors})


def report(name, ask, questions):
    """`ask` returns whether the answer had a verdict."""
    for warming in ("how big is it?", "is anything blocking the door?", "would I want to spend an evening here?"):
        ask(warming, questions[0][0])
    times = {False: [], True: []}
    for room, question in questions:
        start = time.perf_counter()
        judged = ask(question, room)
        times[judged].append(1000 * (time.perf_counter() - start))
    measured, judged = (f"{np.median(times[key]):.0f} / {np.percentile(times[key], 95):.0f}" for key in times)
    print(f"{name:34} measured {measured} ms, judged {judged} ms (median / p95)")


def main():
    questions = [(row["room"], row["question"]) for row in rows("test")]
    names = {name for name, _ in questions}
    with tempfile.TemporaryDirectory() as store:
        with Roomwise(store) as roomwise:
            small = {name: roomwise.read(room_path(name))[0] for name in names}
            large = {name: tiled(room_path(name)) for name in names}
            ids = {name: roomwise.add(room)[0].id for name, room in small.items()}
            report("Python, nothing cached", lambda q, r: bool(roomwise.ask(q, small[r]).verdict), questions)
            report("Python, 10 × the objects", lambda q, r: bool(roomwise.ask(q, large[r]).verdict), questions)
        with served(store) as server:
            client = Client(server.port)
            report("HTTP, stored room", lambda q, r: bool(client.ask(q, ids[r])["verdict"]), questions)
    for question in ("How wide is the bed?", "Does this room feel cosy?", "Is there enough room round the bed?"):
        command = [Path(sys.executable).with_name("roomwise"), "ask", question, "--room", room_path("bedroom")]
        seconds = []
        for _ in range(5):
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
        print(f"whole process {np.median(seconds):.2f} s: {question}")


if __name__ == "__main__":
    main()
