"""Says what was guessed in reading a scan."""

from collections.abc import Iterator, Sequence
from typing import Any

from roomwise.readers.scan.pose import Pose
from roomwise.readers.scan.scale import TYPICAL_HEIGHT, Scale
from roomwise.rooms.model import Guess
from roomwise.rooms.scaling import UNSCALED
from roomwise.units import NAMES

WHOLE, MOST = 0.8, 0.7  # shares of the outline along which walls were seen


def of_scale(scale: Scale, height: float, basis: str) -> Iterator[Guess]:
    if scale.unit:
        check = f", which makes the room {height:.2f} m high" if basis != "assumed" else ""
        text = f"The units are taken to be {NAMES[scale.unit]}{check}."
        yield Guess(about="scale", text=text, assumes=f"that the scan is in {NAMES[scale.unit]}")
    elif not scale.known:
        text = f"No usual unit fits, so every size is a guess: the walls are taken to be {TYPICAL_HEIGHT} m high."
        assumes = f"a guessed scale, with walls {TYPICAL_HEIGHT} m high (tell me how high the ceiling is)"
        yield Guess(about=UNSCALED, text=f"{text} How high are they really?", assumes=assumes)


def of_pose(pose: Pose, stated: str | None) -> Iterator[Guess]:
    if pose.axis != stated:
        yield Guess(about="up", text=f"The {pose.axis} axis is taken to point up.")
    if pose.tilt >= 1:
        yield Guess(about="tilt", text=f"The floor was tilted by {pose.tilt:.0f}°, and has been levelled.")


def of_coverage(walled: float, roofed: bool, strays: float) -> Iterator[Guess]:
    if walled < WHOLE:
        text = f"Only part of the room shows: walls were seen along {walled:.0%} of the outline, so it may be larger."
        yield Guess(about="outline", text=text, assumes="that the room ends where the scan does")
    if strays > 0.1:
        yield Guess(about="extent", text=f"{strays:.0%} of the scan lies beyond the walls, and is left out.")
    if not roofed:
        yield Guess(about="ceiling", text="No ceiling shows, so the room's height isn't known.")


def of_names(objects: Sequence[dict[str, Any]], coloured: bool) -> Iterator[Guess]:
    if objects:
        clues = "looks, size and place" if coloured else "size and place alone, since the scan has no colour"
        unnamed = sum("label" not in item["basis"] for item in objects)
        rest = f"; {unnamed} of {len(objects)} couldn't be named" if unnamed else ""
        yield Guess(about="names", text=f"Objects are named by {clues}{rest}.")
