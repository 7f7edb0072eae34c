"""Times every feature through the command, HTTP and Python, on a usual input and on one ten times its size.

python -m benchmarks.features [NAME…] [--through command,http,python] [--slow]

Each cell is a new process, on a fresh copy of its store. The command's time includes starting up. HTTP and Python are
warmed first with the usual input. Memory is the process's peak.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.serving import Client, served


class Feature(NamedTuple):
    sizes: str
    inputs: tuple[str, ...]  # in workloads.py
    command: Callable  # each of these takes the inputs' paths
    http: Callable
    python: Callable
    repeatable: bool = True  # or it is warmed on another feature, as doing it twice would leave little to do
    slow: bool = False


def on_a_room(command, http, python):
    return Feature("6 and 60 objects", ("room",), command, http, python)


def asking(question):
    return on_a_room(
        lambda room: ["ask", question, "--room", room],
        lambda client, room: client.ask(question, room),
        lambda roomwise, room: roomwise.ask(question, room),
    )


def adding(name, sizes):
    return Feature(
        sizes,
        (name,),
        lambda file: ["add", file],
        lambda client, file: client.upload("/sources", file),
        lambda roomwise, file: roomwise.add(file),
    )


def calling(sizes, command, request, python, **options):
    return Feature(sizes, (), lambda: command, lambda client: client.call(*request), python, **options)


LIBRARY = "20 rooms and 500 products; 200 and 5,000"
ACROSS = "Which rooms have a desk and no sofa?"
SPARQL = "SELECT ?label (COUNT(*) AS ?n) { ?room a rw:Room ; ?has [ rdfs:label ?label ] } GROUP BY ?label"
FEATURES = {
    "measure": asking("How far is the desk from the bed?"),
    "judge": asking("Why doesn't it feel cosy?"),
    "advise": asking("How can I improve the room?"),
    "plan": on_a_room(
        lambda room: ["plan", room],
        lambda client, room: client.call("GET", f"/rooms/{room}/plan"),
        lambda roomwise, room: roomwise.plan(room),
    ),
    "layout": on_a_room(
        lambda room: ["layout", room],
        lambda client, room: client.call("POST", f"/rooms/{room}/layouts", {}),
        lambda roomwise, room: roomwise.layouts(room),
    ),
    "graph question": calling(
        LIBRARY, ["ask", ACROSS], ("POST", "/ask", {"question": ACROSS}), lambda r: r.ask(ACROSS)
    ),
    "search": calling(
        LIBRARY,
        ["search", "shoe rack"],
        ("GET", "/search?q=shoe+rack"),
        lambda r: r.search("shoe rack"),
        repeatable=False,
    ),
    "query": calling(LIBRARY, ["query", SPARQL], ("POST", "/query", {"sparql": SPARQL}), lambda r: r.query(SPARQL)),
    "classify": calling(LIBRARY, ["classify"], ("POST", "/classify", {}), lambda r: r.classify(), repeatable=False),
    "export": calling(LIBRARY, ["export"], ("GET", "/export"), lambda r: r.export()),
    "sentiment": Feature(
        "3 and 30 sentences",
        ("review",),
        lambda file: ["sentiment", file.read_text()],
        lambda client, file: client.call("POST", "/sentiment", {"text": file.read_text()}),
        lambda roomwise, file: roomwise.sentiment(file.read_text()),
    ),
    "add rooms": adding("rooms", "20 and 200 rooms"),
    "add catalogue": adding("catalogue", "500 and 5,000 rows"),
    "add feedback": adding("feedback", "100 and 1,000 comments"),
    "add document": adding("document", "20 and 200 paragraphs"),
    "add ifc": adding("ifc", "4 and 21 spaces"),
    "add photo": adding("photo", "1.2 and 12 megapixels"),
    "add scan": adding("scan", "100,000 and 1,000,000 points"),
    "gaze": Feature(
        "1.2 and 12 megapixels",
        ("photo",),
        lambda file: ["gaze", file, "-o", file.parent / "maps"],
        lambda client, file: client.upload("/gaze", file),
        lambda roomwise, file: roomwise.gaze(file).heat_map(),
    ),
    "rate": Feature(
        "3 and 30 s of video",
        ("video",),
        lambda file: ["rate", file],
        lambda client, file: client.upload("/rate", file),
        lambda roomwise, file: roomwise.rate(file),
    ),
    "signs find": Feature(
        "3 and 30 s of video",
        ("video",),
        lambda file: ["signs", "find", file, "-o", file.parent / "seen"],
        lambda client, file: client.upload("/signs/find", file),
        lambda roomwise, file: roomwise.find_signs(file).annotated(),
    ),
    "signs learn": Feature(
        "3 and 30 meanings, with --quick",
        ("artwork",),
        lambda folder: ["signs", "learn", folder, "--quick"],
        lambda client, folder: client.upload("/signs/designs", *folder.iterdir(), name="design", quick="true"),
        lambda roomwise, folder: roomwise.learn_signs(folder, quick=True),
        repeatable=False,
        slow=True,
    ),
    "classify --learn": calling(
        LIBRARY,
        ["classify", "--learn", "Range"],
        ("POST", "/classify", {"learn": "Range"}),
        lambda roomwise: roomwise.classify("Range"),
        repeatable=False,
        slow=True,
    ),
}


SUFFIXES = {"rooms": ".json", "catalogue": ".csv", "feedback": ".csv", "document": ".md", "ifc": ".ifc.gz"}
SUFFIXES |= {"photo": ".jpg", "video": ".mp4", "scan": ".ply"}


def made(name, folder, scale, role="timed"):
    """In a process of its own, since a child's peak memory starts at its parent's."""
    if name == "room":  # what was worked out for a stored room is cached, so another one does the warming
        return "bedroom" if role == "timed" else "spare"
    if not (path := folder / f"{role}-{name}-{scale}{SUFFIXES.get(name, '')}").exists():
        subprocess.run([sys.executable, "-m", "benchmarks.workloads", name, path, str(scale)], check=True)
    return path


def warm_then_time(name, through, caller, folder, scale):
    feature = FEATURES[name]
    for one, size, role in (
        (feature if feature.repeatable else FEATURES["measure"], 1, "first"),
        (feature, scale, "timed"),
    ):
        inputs = [made(input, folder, size, role) for input in one.inputs]
        start = time.perf_counter()
        getattr(one, through)(caller, *inputs)
    return time.perf_counter() - start


def peak(process):
    """Waits for it, and gives its greatest resident size in MB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / 1024


def cell(name, through, folder, scale):
    feature, store = FEATURES[name], folder / "store"
    shutil.rmtree(store, ignore_errors=True)
    shutil.copytree(made("store", folder, scale), store)
    inputs = [made(input, folder, scale) for input in feature.inputs]
    if through == "http":
        with served(store) as server:
            seconds = warm_then_time(name, through, Client(server.port), folder, scale)
            server.terminate()
            return seconds, peak(server)
    own = [sys.executable, "-m", __spec__.name, name, "--inside", str(folder), str(scale)]
    command = own if through == "python" else [Path(sys.executable).with_name("roomwise"), *feature.command(*inputs)]
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, env=os.environ | {"ROOMWISE_STORE": str(store)}, stdout=output, stderr=output
        )
        memory, seconds = peak(process), time.perf_counter() - start
        output.seek(0)
        if process.returncode:
            raise RuntimeError(f"{name}: {output.read()[-500:]}")
        return float(output.read().split()[-1]) if through == "python" else seconds, memory


def said(seconds):
    return f"{1000 * seconds:.0f} ms" if seconds < 0.995 else f"{seconds:.1f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(FEATURES))
    parser.add_argument("--through", default="command,http,python")
    parser.add_argument("--slow", action="store_true", help="Also those that train a model.")
    parser.add_argument("--inside", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        from roomwise import Roomwise

        with Roomwise() as roomwise:
            return print(
                warm_then_time(*options.names, "python", roomwise, Path(options.inside[0]), int(options.inside[1]))
            )
    ways = options.through.split(",")
    print(f"| Feature | Sizes | {' | '.join(ways)} | Peak memory, MB |\n|{'---|' * (len(ways) + 3)}")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.names or [name for name, one in FEATURES.items() if options.slow or not one.slow]:
            cells = [[cell(name, way, Path(folder), scale) for scale in (1, 10)] for way in ways]
            times = (" / ".join(said(seconds) for seconds, _ in pair) for pair in cells)
            memory = " / ".join(f"{max(mb for _, mb in size):,.0f}" for size in zip(*cells, strict=True))
            print(f"| {name} | {FEATURES[name].sizes} | {' | '.join(times)} | {memory} |", flush=True)
    return None


if __name__ == "__main__":
    main()
