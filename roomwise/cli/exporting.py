"""The command that writes out the whole store."""

import gzip
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from roomwise.cli.common import app, opened
from roomwise.errors import BadInput

Format = Literal["trig", "turtle", "jsonld"]

_SUFFIXES: dict[str, Format] = {".trig": "trig", ".ttl": "turtle", ".jsonld": "jsonld", ".json": "jsonld"}


@app.command()
def export(
    context: typer.Context,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="A file; else standard output.")] = None,
    format: Annotated[Format | None, typer.Option(help="By default, what the file's name says, or trig.")] = None,
) -> None:
    """Write out every room, chat and added file as RDF, which `add` restores."""
    named = _SUFFIXES.get(Path(output.name.lower().removesuffix(".gz")).suffix) if output else None
    data = opened(context).export(format or named or "trig")
    if data.warning:
        print(data.warning, file=sys.stderr)
    if not output:
        sys.stdout.buffer.write(data)
        return
    try:
        _replace(output, gzip.compress(data, 6) if output.suffix.lower() == ".gz" else data)
    except OSError as error:
        raise BadInput(f"{output}: {error.strerror}") from None
    print(f"Exported to {output}")


def _replace(path: Path, data: bytes) -> None:
    """A full disk must not cost the last backup."""
    if path.exists() and not path.is_file():  # a pipe or device
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    with TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder) / path.name).write_bytes(data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
