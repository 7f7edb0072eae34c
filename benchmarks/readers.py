"""Reads every real scan and plan, and compares the rooms with what each file was counted to hold.

The baseline is a plain reading of the same plans: Home.xml only, groups left shut, and a piece kept only when its
centre is in a room. Each USDZ is compared with the JSON of the same scan.
"""

import json
import math
import re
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
from roomwise.rooms.geometry import turn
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


def twins(data: Path) -> list[tuple[Path, Path]]:
    return [(path, path.with_suffix(".json")) for path in sorted((data / "rooms" / "roomplan").glob("*.usdz"))]


def differences(rooms: list[Room], twin: list[Room]) -> list[str]:
    """A USDZ lists no openings without a door or window, so those are left out."""

    def summary(rooms: list[Room]) -> dict:
        return {
            "types": [room.type for room in rooms],
            "objects": Counter(item.label for room in rooms for item in room.objects),
            "doors and windows": Counter(o.kind for room in rooms for o in room.openings if o.kind != "opening"),
        }

    wrong = [
        f"{what}: {got}, not {summary(twin)[what]}"
        for what, got in summary(rooms).items()
        if got != summary(twin)[what]
    ]
    for room, other in zip(rooms, twin, strict=False):
        wrong += _apart("area", room.floor_area, other.floor_area) + _apart("height", room.height, other.height)
        for item in room.objects:
            same = (o for o in other.objects if o.label == item.label and abs(turn(o.yaw - item.yaw)) < 1)
            if not any(math.dist(item.center[:2], o.center[:2]) < 0.02 for o in same):
                wrong.append(f"{item.id} stands elsewhere")
    return wrong


def buildings(data: Path) -> list[tuple[Path, dict]]:
    folder = data / "rooms" / "ifc"
    return [(folder / name, facts) for name, facts in json.loads((folder / "expected.json").read_bytes()).items()]


def building_mismatches(rooms: list[Room], expected: dict) -> list[str]:
    def letters(name: str) -> str:
        return re.sub(r"^M_|^Furniture_|[\W\d_]", "", name)

    spaces = [space for space in expected["space_list"] if space["long_name"] != "Roof"]
    listed = Counter(letters(label) for label, count in expected["labels"].items() for _ in range(count))
    openings = Counter({o.id: o.kind for r in rooms for o in r.openings if "glazing" not in o.id}.values())
    exact = {
        "rooms": (len(rooms), len(spaces)),  # and so nothing is left outside them
        "furniture": (Counter(letters(i.label) for r in rooms for i in r.objects if i.kind != "stairs"), listed),
        "doors": (openings["door"], expected["doors"]),
        "windows": (openings["window"], expected["windows"]),
        "glass walls": (sum("glazing" in o.id for r in rooms for o in r.openings), expected["curtain_walls"]),
    }
    wrong = [f"{what}: {got}, not {want}" for what, (got, want) in exact.items() if got != want]
    for space in spaces:
        named = (r for r in rooms if r.name in (space["long_name"], f"{space['long_name']} ({space['name']})"))
        wrong += _apart(space["long_name"], next((room.floor_area for room in named), None), space["footprint_m2"])
    return wrong


def _apart(what: str, got: float | None, want: float) -> list[str]:
    return [] if got and math.isclose(got, want, rel_tol=0.02) else [f"{what}: {got}, not {want}"]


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
        f"{pieces['outside']} are listed as outside, and {pieces['known']} have a kind\n"
    )
    for what, cases, compare in (
        ("USDZ", [(path, read_path(twin, ontology)) for path, twin in twins(DATA)], differences),
        ("IFC", buildings(DATA), building_mismatches),
    ):
        matching = 0
        for path, expected in cases:
            start = time.perf_counter()
            rooms = read_path(path, ontology)
            took, wrong = time.perf_counter() - start, compare(rooms, expected)
            matching += not wrong
            print(f"{path.name:40} {len(rooms):3} rooms {took * 1000:5.0f} ms  {'; '.join(wrong) or 'matches'}")
        print(f"{matching} of {len(cases)} {what} files have the same objects, and areas within 2%\n")


if __name__ == "__main__":
    main()
