"""The `sentiment` command."""

from itertools import groupby
from typing import Annotated

import typer

from roomwise.cli.common import Json, app, opened, print_json


@app.command()
def sentiment(
    context: typer.Context,
    text: Annotated[str, typer.Argument(help="A remark or a review.")],
    aspect: Annotated[str | None, typer.Option(help="Words of the text; else each part of a room in it.")] = None,
    as_json: Json = False,
) -> None:
    """Say what a text likes and dislikes."""
    from roomwise.tools.sentiment.reading import NO_ASPECT

    found = opened(context).sentiment(text, aspect)
    if as_json:
        return print_json([one.model_dump() for one in found])
    for sentence, some in groupby(found, lambda one: one.sentence):
        print(sentence)
        for one in some:
            print(f"  {one.aspect}: {one.polarity} ({getattr(one.distribution, one.polarity):.0%} sure)")
    return None if found else print(NO_ASPECT)
