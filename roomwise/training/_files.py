"""How the recipes find and read their data, and write their weights."""

import gzip
import json
from pathlib import Path
from typing import Any

from roomwise.errors import BadInput, Unavailable
from roomwise.wording import listing


def holding(data: Path | None, *folders: str | Path) -> Path:
    """`data`, once it is seen to hold these data sets."""
    if not data or not all((data / folder).is_dir() for folder in folders):
        raise BadInput(f"This model needs --data, the folder that holds {listing(map(str, folders))}.")
    return data


def rows(path: Path) -> list[dict[str, Any]]:
    """Of a JSON Lines file, which may be gzipped."""
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    raw = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(raw) if path.suffix == ".gz" else raw).splitlines()]


def write(path: Path, data: bytes) -> None:
    """Whole or not at all, since a running server may be reading it."""
    draft = path.with_suffix(".part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise Unavailable(f"{path} can't be written: {error.strerror}.") from None
