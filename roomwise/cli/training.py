"""The command that rebuilds shipped weights."""

from pathlib import Path
from typing import Annotated

import typer

from roomwise.cli.common import app, opened


@app.command()
def train(
    context: typer.Context,
    model: str,
    data: Annotated[Path | None, typer.Option(help="The folder of data sets.", exists=True, file_okay=False)] = None,
) -> None:
    """Rebuild a model's shipped weights."""
    print(f"Wrote {opened(context).train(model, data)}")
