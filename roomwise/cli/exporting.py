"""The command that writes out the whole store."""

import gzip
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from roomwise.cli.common import app, opened
from roomwise.cli.saving import save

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
    if not output:
        sys.stdout.buffer.write(data)
        return
    save([(output, gzip.compress(data, 6) if output.suffix.lower() == ".gz" else data)])
    print(f"Exported to {output}")
