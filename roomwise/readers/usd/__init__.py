"""USDZ and bare USD files. RoomPlan's are lists of walls and furniture; any other is a mesh for the scan reader."""

from typing import Any

from roomwise.readers import models3d
from roomwise.readers.file import File


def matches(file: File) -> bool:
    return models3d.format_of(models3d.Bundle.of(file).main) == "usd"


def capture(file: File) -> dict[str, Any] | None:
    """The scan as RoomPlan's JSON would give it, if it is RoomPlan's. To be run in isolation."""
    from roomwise.readers.usd import elements, stage

    return elements.capture(stage.Stage(models3d.Bundle.of(file)))
