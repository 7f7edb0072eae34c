"""A file's bytes, and the ways to look inside them. Each is parsed once, however many formats ask."""

import gzip
import io
import json
import logging
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.hints import NO_HINTS, Hints

_PICTURE = rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(hei|mif|avi)"
_VIDEO = rb"....(ftyp|moov|mdat\0|wide\0)|\x1aE\xdf\xa3|RIFF....AVI |\0\0\x01\xba|0&\xb2u|FLV\x01|OggS\0"

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it reports each text with a byte that it has to replace


@dataclass(frozen=True)
class File:
    data: bytes
    name: str
    hints: Hints = NO_HINTS

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem.strip() or "room"

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def head(self) -> str:
        """The first lines, for telling text formats apart."""
        return self.data[:4096].decode(json.detect_encoding(self.data), errors="replace").lstrip()

    def begins(self, pattern: str | bytes) -> bool:
        if isinstance(pattern, bytes):
            return bool(re.match(pattern, self.data, re.DOTALL))
        return bool(re.match(pattern, self.head))

    @property
    def is_picture(self) -> bool:
        return self.begins(_PICTURE)

    @property
    def is_video(self) -> bool:
        return self.begins(_VIDEO) and not self.is_picture

    @cached_property
    def text(self) -> str:
        from bs4 import UnicodeDammit  # JSON needs none of it

        return UnicodeDammit(self.data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""

    @cached_property
    def json(self) -> Any:
        try:
            data = json.loads(self.data, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at")
            raise BadInput(f"not valid JSON: {cause} at line {error.lineno}, column {error.colno}") from None
        except UnicodeDecodeError as error:
            raise BadInput(f"byte {error.start} is not UTF-8 text; save the file as UTF-8") from None
        except (RecursionError, ValueError):
            raise TooLarge("the JSON is nested too deeply, or holds an absurdly long number") from None
        if _depth(data) > limits.NESTING:
            raise TooLarge(f"the JSON is nested more than {limits.NESTING} levels deep")
        return data

    @cached_property
    def xml(self) -> Element:
        try:
            root: Element = ElementTree.fromstring(self.data.lstrip())
        except DefusedXmlException:
            raise BadInput("the XML defines entities, which aren't read") from None
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise BadInput(f"not valid XML: {error}") from None
        return root

    @cached_property
    def entries(self) -> list[str]:
        """The names inside a zip archive; none for any other file."""
        if not self.begins(b"PK(\x03\x04|\x05\x06)"):
            return []
        with _unzipping():
            return self._archive.namelist()

    def entry(self, name: str, limit: int | None = None) -> "File":
        limit = limit or limits.UNPACKED_BYTES
        with _unzipping(), self._archive.open(name) as entry:
            # Bzip2 and LZMA unpack a whole block at once, however little is asked for.
            if self._archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput(f"{name} is packed in an unusual way; save the file again")
            data = entry.read(limit + 1)
        if len(data) > limit:
            raise TooLarge(f"{name} unpacks to more than {limit // 2**20} MB")
        return File(data, name)

    @cached_property
    def gunzipped(self) -> "File":
        return self.unpacked(limits.FILE_BYTES)

    def unpacked(self, most: int) -> "File":
        """What a gzip file holds; any other file as it is."""
        if len((file := self._gunzip(most + 1)).data) > most:
            raise TooLarge(f"it unpacks to more than {most // 2**20} MB")
        return file

    @property
    def gunzipped_head(self) -> "File":
        return self._gunzip(4096)

    def _gunzip(self, most: int) -> "File":
        name = self.stem if self.suffix == ".gz" else self.name
        if not self.begins(b"\x1f\x8b"):
            return File(self.data, name)
        try:
            with gzip.open(io.BytesIO(self.data)) as packed:
                step = min(most, 2**20)  # `read` sets aside all that it is asked for
                return File(b"".join(islice(iter(partial(packed.read, step), b""), -(-most // step))), name)
        except (OSError, EOFError, zlib.error):
            raise BadInput("the gzip file is damaged or cut short") from None

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self.data))


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput("the zip archive is damaged, cut short or locked with a password") from None


def _depth(data: Any) -> int:
    depth, level = 0, [data]
    while level := [node.values() if isinstance(node, dict) else node for node in level if type(node) in (dict, list)]:
        depth, level = depth + 1, [*chain.from_iterable(level)]
    return depth


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise BadInput(f"{key[:40]!r} is given twice, with different values")
    return fields
