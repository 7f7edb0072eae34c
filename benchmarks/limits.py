"""Goes just past each limit of docs/limits.md, in a process of its own, under a cap on memory and processor time.

The time is the processor's, for the refusal alone. The memory is the process's peak, with the input in it.
"""

import gzip
import json
import math
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from benchmarks import samples
from roomwise import Roomwise, limits
from roomwise.errors import RoomwiseError
from roomwise.workspace import Upload

CAP_BYTES, CAP_S = 2 * 2**30, 30

_BEDROOM = json.loads(samples.saved("bedroom.json"))


class Case(NamedTuple):
    build: Callable[[], object]  # in an empty working folder
    says: str  # a part of the refusal
    give: Callable[[Roomwise, object], object] = Roomwise.add
    slow: bool = False  # to build or to refuse, and so left out of the tests


class Outcome(NamedTuple):
    refusal: str | None
    seconds: float = math.nan
    megabytes: float = math.nan


def _text(name: str, head: str, run: str, times: int, tail: str = "") -> Callable[[], Upload]:
    """With one `run` more than `times`."""
    return lambda: Upload(name, head.encode() + run.encode() * (times + 1) + tail.encode())


def _room(**fields: object) -> Callable[[], Upload]:
    return lambda: Upload("room.json", json.dumps(fields).encode())


def _sparse(name: str, head: bytes, size: int) -> Path:
    with Path(name).open("wb") as file:
        file.write(head)
        file.truncate(size + 1)
    return Path(name)


def _picture() -> Upload:
    from PIL import Image

    Image.new("1", (10_000, limits.PICTURE_PIXELS // 10_000 + 1)).save("a.png")
    return Upload("a.png", Path("a.png").read_bytes())


def _study(files: int = 0, videos: int = 1, seconds: int = 2) -> Path:
    (folder := Path("study")).mkdir()
    for number in range(videos):
        (folder / f"{number}.mp4").write_bytes(samples.video(seconds=seconds))
    for number in range(files):
        (folder / f"{number}.csv").touch()
    return folder


def _read_study(roomwise: Roomwise, folder: object) -> object:
    return import_module("roomwise.readers.study.folder").read(folder, roomwise.ontology.dimensions.values())


def _read_tracker(_: Roomwise, path: object) -> object:
    return import_module("roomwise.readers.study.trackers").read(path)


def _lay_out(roomwise: Roomwise, items: object) -> object:
    return roomwise.layouts(_BEDROOM, items=items)


_ITEM, _GROUP = {"label": "stool"}, "<furnitureGroup>"
_PHOTO = {"id": "0" * 16, "name": "a.jpg", "width": 99, "height": 99}
_REGION = {"label": "bed", "box": [0, 0, 1, 1], "confidence": 1}
_PIECES = [_ITEM | {"center": [n % 15 + 1, n // 15 + 1, 0.2]} for n in range(limits.LAYOUT_PIECES + 1)]
_ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"

CASES = {
    "A file's size": Case(partial(_sparse, "a.json", b"{", limits.FILE_BYTES), "larger than 200 MB"),
    "An archive's entry": Case(
        lambda: Upload("a.sh3d", samples.zipped({"Home.xml": bytes(limits.UNPACKED_BYTES + 1)})), "more than 50 MB"
    ),
    "A gzip file, unpacked": Case(
        lambda: Upload("a.ttl.gz", gzip.compress(bytes(2**20)) * 5 * (limits.FILE_BYTES // 2**20)), "more than 200 MB"
    ),
    "Points": Case(lambda: Upload("a.ply", samples.ply("ascii", points=limits.SCAN_POINTS + 1)), "points"),
    "Triangles": Case(lambda: Upload("a.ply", samples.ply("ascii", faces=limits.SCAN_TRIANGLES + 1)), "triangles"),
    "Parts of a model": Case(
        lambda: Upload("a.gltf", samples.gltf(nodes=[{"mesh": 0}] * (limits.MODEL_PARTS + 1))),
        "100,000 parts",
        slow=True,
    ),
    "A picture's pixels": Case(_picture, "120 megapixels"),
    "A video's length": Case(
        lambda: Upload("a.mp4", samples.video(seconds=limits.VIDEO_SECONDS + 1)), "30 minutes", Roomwise.rate
    ),
    "A video's frames": Case(
        lambda: Upload("a.mov", samples.video("mov", "png", (8_192, 4_336))), "8K", Roomwise.rate, slow=True
    ),
    "Photos of a room": Case(_room(area=9, photos=[_PHOTO] * (limits.PHOTOS_PER_ROOM + 1)), "at most 24"),
    "Regions of a photo": Case(
        _room(area=9, photos=[_PHOTO | {"regions": [_REGION] * (limits.REGIONS_PER_PHOTO + 1)}]), "at most 100"
    ),
    "Rows of a table": Case(_text("a.csv", "name,price\n", "Sofa,5\n", limits.TABLE_ROWS), "100,000 rows"),
    "Columns of a table": Case(_text("a.csv", "", "name,", limits.TABLE_COLUMNS), "500 columns"),
    "A document's length": Case(_text("a.txt", "", "Oak ages. ", limits.DOCUMENT_CHARS // 10), "1,000,000 characters"),
    "A document's pages": Case(lambda: Upload("a.pdf", samples.pdf(limits.DOCUMENT_PAGES + 1)), "1,000 pages"),
    "Feedback's length": Case(
        _text("a.csv", "room,date,comment\n", f"den,May,{'I love it.' * 20}\n", limits.FEEDBACK_CHARS // 200),
        "2,000,000 characters",
    ),
    "Statements in RDF": Case(
        _text("a.ttl", "<urn:a> <urn:b> ", "1,", limits.STATEMENTS, "1 ."), "3,000,000 statements", slow=True
    ),
    "Rooms in a file": Case(_room(rooms=[{"area": 9}] * (limits.ROOMS_PER_FILE + 1)), "500 rooms"),
    "Objects in a room": Case(_room(objects=[_ITEM] * (limits.OBJECTS_PER_ROOM + 1)), "at most 1000"),
    "Openings in a room": Case(_room(openings=[{"kind": "door"}] * (limits.OPENINGS_PER_ROOM + 1)), "at most 200"),
    "Points of an outline": Case(_room(outline=[[0, 0]] * (limits.OUTLINE_POINTS + 1)), "at most 2000"),
    "Remarks on a room": Case(_room(area=9, remarks=["Nice."] * (limits.REMARKS + 1)), "at most 2000"),
    "A room's span": Case(_room(outline=[[0, 0], [limits.ROOM_SPAN_M + 1, 0], [0, 3]]), "absurdly large"),
    "A room's height": Case(_room(area=9, height=limits.ROOM_HEIGHT_M + 1), "absurdly large"),
    "An object's side": Case(_room(objects=[_ITEM | {"size": [limits.OBJECT_SPAN_M + 1, 1, 1]}]), "absurdly large"),
    "A coordinate": Case(_room(objects=[_ITEM | {"center": [limits.COORDINATE_M + 1, 0, 0]}]), "10000"),
    "A name": Case(_room(area=9, name="a" * (limits.LABEL_CHARS + 1)), "200 characters"),
    "Nesting of JSON": Case(_text("a.json", "", "[", limits.NESTING, "]" * (limits.NESTING + 1)), "50 levels"),
    "Nesting of groups": Case(
        _text("a.xml", "<home>", _GROUP, limits.NESTING, "</furnitureGroup>" * (limits.NESTING + 1) + "</home>"),
        "nested too deeply",
    ),
    "A description": Case(lambda: "a" * (limits.DESCRIPTION_CHARS + 1), "20,000 characters", Roomwise.describe),
    "A question": Case(lambda: "a" * (limits.QUESTION_CHARS + 1), "4,000 characters", Roomwise.ask),
    "A text for sentiment": Case(lambda: "a" * (limits.SENTIMENT_CHARS + 1), "20,000 characters", Roomwise.sentiment),
    "A query's length": Case(lambda: "a" * (limits.QUERY_CHARS + 1), "20,000 characters", Roomwise.query),
    "A query's time, lowered to 1 s": Case(lambda: _ENDLESS, "time limit", partial(Roomwise.query, seconds=1)),
    "Items for a layout": Case(lambda: ["stool"] * (limits.LAYOUT_ITEMS + 1), "80 items", _lay_out),
    "Pieces in a layout": Case(
        _room(outline=[[0, 0], [20, 0], [20, 20], [0, 20]], objects=_PIECES), "150 standing", Roomwise.layouts
    ),
    "A study's files": Case(partial(_study, files=limits.STUDY_FILES), "5,000 files", _read_study),
    "A study's video": Case(partial(_study, seconds=limits.STUDY_VIDEO_SECONDS + 1), "5 minutes", _read_study),
    "A study's videos in all": Case(
        partial(_study, videos=limits.STUDY_SECONDS // 200 + 1, seconds=200), "120 minutes", _read_study
    ),
    "A tracker's export": Case(
        partial(_sparse, "a.tsv", samples.saved("tobii.tsv"), limits.TRACKER_BYTES), "2 GB", _read_tracker
    ),
    "A sign design's meanings": Case(
        lambda: [Upload(f"{number}.svg", b"<svg/>") for number in range(limits.SIGN_MEANINGS + 1)],
        "60 meanings",
        partial(Roomwise.learn_signs, name="many"),
        slow=True,
    ),
}


def tried(name: str) -> Outcome:
    """A process that meets a cap is killed, and gives no refusal."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["roomwise.workspace", "roomwise.readers.sources.feedback", "bs4"])
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as pool:
        try:
            return pool.submit(_capped, name, folder).result()
        except (BrokenProcessPool, MemoryError):
            return Outcome(None)


def _capped(name: str, folder: str) -> Outcome:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_S, CAP_S))
    with chdir(folder), Roomwise("store") as roomwise:
        given, refusal = CASES[name].build(), None
        start = time.process_time()
        try:
            CASES[name].give(roomwise, given)
        except RoomwiseError as error:
            refusal = str(error)
        seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Outcome(refusal, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def main() -> None:
    print("| Limit | Seconds | Peak MB | Refusal |\n|---|---|---|---|")
    for name in sys.argv[1:] or CASES:
        refusal, seconds, megabytes = tried(name)
        missed = "" if refusal and CASES[name].says in refusal else "MISSED: "
        print(f"| {name} | {seconds:.2f} | {megabytes:.0f} | {missed}{refusal} |", flush=True)


if __name__ == "__main__":
    main()
