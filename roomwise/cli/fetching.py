"""The command that lists the pretrained models, and downloads them ahead."""

from importlib.util import find_spec
from typing import Annotated

import typer

from roomwise.cli.common import app, print_table, show_progress


@app.command()
def models(
    context: typer.Context,
    fetch: Annotated[bool, typer.Option("--fetch", help="Download those that this install can use.")] = False,
    every: Annotated[bool, typer.Option("--fetch-all", help="Download them all, as for another machine.")] = False,
) -> None:
    """List the pretrained models, or download them ahead: into ROOMWISE_PRETRAINED, if that is set."""
    from roomwise.models import hub

    show_progress(context)
    if fetch or every:
        for repository in hub.MODELS if every or find_spec("timm") else [hub.SENTENCES]:  # timm: the vision extra
            hub.fill(repository)
    rows = [[name, model.purpose, str(hub.find(name) or "not downloaded")] for name, model in hub.MODELS.items()]
    print_table(["model", "for", "where"], rows)
