"""Reads every real scan and plan, and compares the rooms with what each file was counted to hold.

The baseline is a plain reading of the same plans: Home.xml only, groups left shut, and a piece kept only when its
centre is in a room.
"""

import json
import math
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import inflection
import shapely

from benchmarks import DATA
from roomwise.ontology import shipped
from roomwise.readers import read_path
from roomwise.readers.file import File
from roomwise.rooms.model import Room


def files(data: Path) -> Iterator[tuple[Path, dict]]:
    for folder in (data / "rooms" / "roomplan", data / "rooms" / "sh3d"):
        expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
        yield from ((folder / name, facts) for name, facts in expected.items() if not name.endswith(".usdz"))


def mismatches(rooms: list[Room], expected: dict) -> list[str]:
    areas = sorted(shapely.Polygon(room.outline).area for room in rooms if room.outline)
    labels = Counter(item.label for room in rooms for item in room.objects)
    # A door between two rooms has one id in both, and an open side is no piece of the file's.
    openings = Counter({o.id: o.kind for r in rooms for o in r.openings if "open-side" not in o.id}.values())
    if expected["units"] == "m":
        words = {inflection.underscore(label).replace("_", " "): n for label, n in expected["labels"].items()}
        exact = {kind: (openings[kind], expected[f"{kind}s"]) for kind in ("door", "window", "opening")}
        exact["labels"] = (labels, Counter(words))
        near = [(sum(areas), sum(expected["floor_area_m2"]))]
    else:
        exact = {
            "rooms": (len(areas), expected["rooms"]),
            "doors and windows": (openings.total(), expected["doors_and_windows"]),
            "labels": ({label: labels[label] for label in expected["labels"]}, expected["labels"]),
            "names lost": ({name for name, _ in expected["room_areas_m2"] if name} - {r.name for r in rooms}, set()),
        }
        near = [*zip(areas, sorted(area for _, area in expected["room_areas_m2"]), strict=False)]
    exact["furniture"] = (labels.total(), expected["furniture"])
    return [f"{what}: {got}, not {want}" for what, (got, want) in exact.items() if got != want] + [
        f"area: {got:.2f}, not {want}" for got, want in near if not math.isclose(got, want, rel_tol=0.002, abs_tol=0.02)
    ]


def plain_count(path: Path) -> int:
    file = File(path.read_bytes(), path.name)
    if file.entries and "Home.xml" not in file.entries:
        return 0
    home = (file.entry("Home.xml") if file.entries else file).xml

    def xy(element):
        return float(element.get("x")), float(element.get("y"))

    rooms = [(room.get("level"), shapely.Polygon(map(xy, room.findall("point")))) for room in home.findall("room")]
    return sum(
        any(level == piece.get("level") and floor.covers(shapely.Point(xy(piece))) for level, floor in rooms)
        for piece in home
        if piece.tag in ("pieceOfFurniture", "light")
    )


def main() -> None:
    ontology = shipped()
    results, seconds, pieces = [], [], Counter()
    for path, expected in files(DATA):
        start = time.perf_counter()
        rooms = read_path(path, ontology)
        seconds.append(time.perf_counter() - start)
        results.append(wrong := mismatches(rooms, expected))
        print(f"{path.name:40} {len(rooms):3} rooms {seconds[-1] * 1000:5.0f} ms  {'; '.join(wrong) or 'matches'}")
        if expected["units"] == "cm":
            pieces.update(total=expected["furniture"], plain=plain_count(path))
            for room in rooms:
                pieces["in a room" if room.outline else "outside"] += len(room.objects)
                pieces["known"] += sum(bool(ontology.kind_of(item.kind or item.label)) for item in room.objects)
    print(f"\n{results.count([])} of {len(results)} files match; the slowest took {max(seconds):.2f} s")
    print(
        f"Of the plans' {pieces['total']} pieces, {pieces['in a room']} are in a room (baseline: {pieces['plain']}), "
        f"{pieces['outside']} are listed as outside, and {pieces['known']} have a kind"
    )


if __name__ == "__main__":
    main()
