"""The `search` command."""

from typing import Annotated

import typer

from roomwise.cli.common import Json, app, opened, print_json


@app.command()
def search(
    context: typer.Context,
    query: Annotated[list[str], typer.Argument(help="What to look for, in your own words.")],
    within: Annotated[list[str] | None, typer.Option("--in", help="products, objects or passages.")] = None,
    most: Annotated[int, typer.Option(help="How many results, at most.")] = 10,
    as_json: Json = False,
) -> None:
    """Search your catalogues, documents and rooms by meaning."""
    found = opened(context).search(" ".join(query), within or (), most)
    if as_json:
        return print_json({"results": [finding.model_dump(mode="json") for finding in found]})
    for finding in found:
        print(f"{finding.text}  [{finding.source}]")
    if assumed := dict.fromkeys(assumption for finding in found for assumption in finding.assumptions):
        print(f"Assumed: {'; '.join(assumed)}.")
    return None if found else print("Nothing stored matches that.")
