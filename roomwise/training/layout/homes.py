"""The furnished rooms under the data folder's layouts/, as Rooms."""

import math
from pathlib import Path
from typing import Any, Literal

import shapely

from roomwise.rooms.model import Room
from roomwise.training._files import rows

Split = Literal["train", "test"]


def rooms(data: Path, name: str, split: Split | None = None) -> list[Room]:
    """`name` is sweethome3d, procthor or ithor. A room's `project` is its house."""
    return [
        _room(row, name) for row in rows(data / "layouts" / name / "rooms.jsonl.gz") if split in (None, row["split"])
    ]


def _room(row: dict[str, Any], source: str) -> Room:
    return Room.of(
        {
            "name": row["id"],
            "type": row["type"].replace("_", " "),
            "project": row["house"],
            "source": source,
            "outline": row["outline"],
            "height": row["height"],
            "basis": {"outline": "assumed"} if "outline_fill" in row else {},
            "openings": [_opening(opening, shapely.Polygon(row["outline"])) for opening in row["openings"]],
            "objects": [
                _item(item) for item in (*row["objects"], *row.get("fixtures", ())) if item["size"].count(0) < 2
            ],
        }
    )


def _item(item: dict[str, Any]) -> dict[str, Any]:
    return {
        "label": item["label"].replace("_", " "),
        "center": item["center"],
        "size": item["size"],
        "yaw": item["yaw"] if item.get("oriented", True) else None,
        "color": item.get("color"),
    }


def _opening(opening: dict[str, Any], floor: shapely.Polygon) -> dict[str, Any]:
    fields = {name: value for name, value in opening.items() if name in ("kind", "start", "end", "height", "glazed")}
    fields["sill"] = max(0.0, opening["sill"])
    if opening.get("open_wall") or opening.get("leaf") is False:
        fields["kind"] = "opening"
    elif opening.get("swings") == []:
        fields["swing"] = "none"
    elif swings := opening.get("swings"):
        hinge, tip = swings[0]["hinge"], swings[0]["open"]
        if len(swings) == 1:
            fields["hinge"] = min(("start", "end"), key=lambda end: math.dist(opening[end], hinge))
        halfway = shapely.LineString([hinge, tip]).centroid
        fields["swing"] = "in" if floor.distance(halfway) < 0.05 else "out"
    return fields
