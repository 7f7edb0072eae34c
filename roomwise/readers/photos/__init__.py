"""Reads a photo as a room. docs/photos.md says what is seen, and how."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from roomwise import extras, limits
from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.rooms.model import Room

_CAMERA_NAME = re.compile(r"(img|dsc[fn]?|pxl|image|photo|whatsapp image)?[\W\d_]*|[\da-f-]{16,}", re.IGNORECASE)


def read(file: File, ontology: Ontology) -> list[Room]:
    with extras.needed("vision"):
        from roomwise.readers.photos import reading

        room = reading.read(file, ontology)
    return [room.model_copy(update={"name": room.type or "room"}) if _CAMERA_NAME.fullmatch(file.stem) else room]


def kept(file: File) -> bytes:
    """The picture as the store keeps it."""
    with extras.needed("vision"):
        from roomwise.readers.pictures import as_jpeg

    return as_jpeg(file, limits.KEPT_PHOTO_SIDE)


@cache
def words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
