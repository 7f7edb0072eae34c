"""Feeds each of our parsers spoilt copies of valid samples, for a bounded time.

A parser may read one, or refuse it with a RoomwiseError of one line. Any other error, a warning or a hang is a fault,
and its input is kept in the folder that is printed.
"""

import argparse
import os
import resource
import signal
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from benchmarks import samples
from benchmarks.mutations import mutated
from roomwise import Roomwise, quantities, readers, settings
from roomwise.errors import BadInput, RoomwiseError
from roomwise.kg.raw import child, clauses
from roomwise.kg.raw.bounds import Query
from roomwise.kg.raw.examples import EXAMPLES
from roomwise.kg.raw.prefixes import PREFIXES
from roomwise.models.encoder import Encoder
from roomwise.ontology import shipped
from roomwise.readers import sources, tables
from roomwise.readers.file import File
from roomwise.readers.pictures import open_picture
from roomwise.readers.scan import files, surface
from roomwise.readers.study import ratings, trackers
from roomwise.readers.study.names import Names
from roomwise.readers.videos import open_video

HANG_S = 10  # of processor time, so that a busy computer makes no difference
MEMORY_BYTES = 4 * 2**30


class Target(NamedTuple):
    read: Callable[[File], object]
    samples: Mapping[str, bytes]
    longest: int = 20_000


class Hang(BaseException):
    """Not an Exception, so that no parser swallows it."""


@contextmanager
def targets(folder: Path) -> Iterator[dict[str, Target]]:
    ontology = shipped()
    destination = sources.Destination("urn:fuzz", "fuzz", ontology, Encoder(settings.load().encoder), list)
    dimensions = Names({one.id: (one.label, *one.synonyms) for one in ontology.dimensions.values()})

    def saved(*names: str) -> dict[str, bytes]:
        return {name: samples.saved(name) for name in names}

    def each(texts: list[str]) -> dict[str, bytes]:
        return {f"{number}.txt": text.encode() for number, text in enumerate(texts)}

    def added(file: File) -> object:
        with readers.opening(file.data, file.name):
            if sort := sources.sort_of(file, ontology):
                return sources.read(file, sort, destination)
        return readers.read(file.data, file.name, ontology)

    def rated(file: File) -> object:
        videos = Names({"Bright loft": (), "barn 2": ()})
        return [ratings.read(table, file.name, videos, dimensions) for table in tables.read(file)]

    def tracked(file: File) -> object:
        (folder / file.name).write_bytes(file.data)
        return trackers.read(folder / file.name)

    def sparql(file: File) -> None:
        try:
            child.check(Query(_typed(file)).text, dict.fromkeys(PREFIXES, "urn:fuzz:"))
        except (child.Refused, RuntimeError) as refusal:  # as its process reports them
            raise BadInput(str(refusal)) from None

    def asked(file: File) -> object:
        return roomwise.ask(_typed(file), bedroom, remember=False).model_dump_json()

    messages = each(samples.saved("messages.txt").decode().splitlines())
    home = saved("home.xml") | {"home.sh3d": samples.zipped({"Home.xml": samples.saved("home.xml")})}
    meshes = {f"{form}.ply": samples.ply(form) for form in ("ascii", "binary_little_endian")}
    meshes |= {f"{form}.pcd": samples.pcd(form) for form in ("ascii", "binary")}
    meshes |= saved("room.obj") | {"a.gltf": samples.gltf(), "a.glb": samples.glb()}
    pictures = {f"a.{form}": samples.picture(form) for form in ("JPEG", "PNG", "WEBP", "HEIF", "TIFF", "BMP")}
    videos = {"a.mp4": samples.video(), "a.mkv": samples.video("matroska"), "a.avi": samples.video("avi")}
    # Neither a language model nor any address is reached: the queries' prefixes, too, are only names.
    with patch.dict(os.environ), patch.object(surface, "SAMPLES", 20_000):
        os.environ.pop("ROOMWISE_MODEL", None)
        with Roomwise(folder / "store") as roomwise:
            (bedroom,) = readers.read(samples.saved("bedroom.json"), "bedroom.json", ontology)
            yield {
                "room file": Target(added, saved("bedroom.json", "living-room.json")),
                "description": Target(added, saved("description.txt")),
                "RoomPlan": Target(added, {"scan.json": samples.roomplan()}),
                "Sweet Home 3D": Target(added, home),
                "PLY, PCD, OBJ, glTF": Target(files.load, meshes),
                "a scan's room": Target(added, saved("room.obj")),
                "tables": Target(tables.read, saved("catalogue.csv") | {"a.xlsx": samples.workbook()}),
                "catalogue": Target(added, saved("catalogue.csv")),
                "feedback": Target(added, saved("feedback.csv", "comments.txt"), 5_000),
                "RDF": Target(added, saved("graph.ttl", "graph.jsonld")),
                "rules in RDF": Target(added, saved("house-rules.ttl")),
                "document": Target(added, saved("notes.md") | {"a.pdf": samples.pdf()}, 5_000),
                "trackers": Target(tracked, saved("tobii.tsv", "eyelink.asc", "gazepoint.csv")),
                "ratings": Target(rated, saved("ratings.csv")),
                "pictures": Target(partial(open_picture, longest=64), pictures),
                "videos": Target(lambda file: [*open_video(file, 1, 16)], videos),
                "quantities": Target(lambda file: quantities.find(_typed(file)), saved("description.txt") | messages),
                # Oxigraph's parser overflows its stack on deep nesting, which only a query's own process survives.
                "SPARQL guard": Target(sparql, each([f"{one.sparql} # from a service" for one in EXAMPLES]), 10),
                "Cypher guard": Target(
                    lambda file: clauses.checked(Query(_typed(file)).text), each([one.cypher for one in EXAMPLES])
                ),
                "chat": Target(asked, messages, 3_500),
            }


def _typed(file: File) -> str:
    return file.data.decode(errors="surrogateescape")  # as Python decodes a command's arguments


def cases(target: Target, seed: int) -> Iterator[File]:
    for number in count():
        random = Random(f"{seed}/{number}")
        name, data = random.choice([*target.samples.items()])
        yield File(mutated(data, random, target.longest), name)


def outcome(target: Target, file: File) -> str:
    """One of "read" and "refused", or else the fault and where it lies."""

    def stop(*_: object) -> None:
        raise Hang

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, HANG_S)
    try:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always", append=True)
            target.read(file)
        said = "read"
    except RoomwiseError as error:
        said = "refused" if str(error).isprintable() and len(str(error)) < 600 else f"unfit: {str(error)[:60]!r}"
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = next((frame for frame in reversed(frames) if "roomwise" in frame.filename), frames[-1])
        return f"{type(error).__name__} at {Path(ours.filename).name}:{ours.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return next((f"{w.category.__name__} at {Path(w.filename).name}:{w.lineno}" for w in warned), said)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seconds", type=float, default=60, help="of processor time, shared among the parsers")
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--only", nargs="+", metavar="PARSER")
    given = options.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    kept, faults = Path(tempfile.mkdtemp(prefix="fuzzing-")), 0
    print("| Parser | Inputs | Read | Refused | Faults |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, targets(Path(folder)) as every:
        for name in given.only or every:
            target, seen = every[name], Counter[str]()
            for sample, data in target.samples.items():
                target.read(File(data, sample))
            end = time.process_time() + given.seconds / len(given.only or every)
            for file in cases(target, given.seed):
                if (said := outcome(target, file)) not in ("read", "refused", *seen):
                    (kept / f"{(faults := faults + 1)}-{file.name}").write_bytes(file.data)
                    print(f"{faults}: {said}", flush=True)
                seen[said] += 1
                if time.process_time() > end:
                    break
            counts = seen.total(), seen.pop("read", 0), seen.pop("refused", 0), seen.total()
            print(f"| {name} | {' | '.join(f'{n:,}' for n in counts)} |", flush=True)
    if faults:
        raise SystemExit(f"The inputs are in {kept}.")
    kept.rmdir()


if __name__ == "__main__":
    main()
