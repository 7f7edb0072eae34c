"""`roomwise query`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from roomwise import limits
from roomwise.cli.common import Json, app, opened, print_json, print_table
from roomwise.errors import BadInput

_UNPRINTABLE = dict.fromkeys([*range(32), *range(127, 160)], " ")  # stored text must not steer the terminal


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


@app.command()
def query(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(metavar="QUERY", help="SPARQL, or - for standard input.")] = None,
    cypher: Annotated[bool, typer.Option("--cypher", help="The query is Cypher, for a Neo4j store.")] = False,
    file: Annotated[Path | None, typer.Option("--file", "-f", help="Read the query from this file.")] = None,
    format: Annotated[Format, typer.Option(help="How to print the result.")] = Format.table,
    csv: Annotated[bool, typer.Option("--csv", help="Short for --format csv.")] = False,
    json: Json = False,
    rows: Annotated[int, typer.Option(help="The most rows to give.")] = limits.QUERY_ROWS,
    seconds: Annotated[float, typer.Option(help="The time limit.")] = limits.QUERY_SECONDS,
) -> None:
    """Run a read-only SPARQL or Cypher query on the graph."""
    from roomwise.kg.raw.result import as_text

    if text is not None and file:
        raise BadInput("Give a query or --file, not both.")
    given = _read(file) if text in (None, "-") else text
    asked = (None, given) if cypher else (given, None)
    result = opened(context).query(asked[0], cypher=asked[1], rows=rows, seconds=seconds)
    if json or format == Format.json:
        print_json(result.to_json())
    elif csv or format == Format.csv:
        sys.stdout.buffer.write(result.to_csv().encode())
    else:
        header, *cells = ([as_text(c).translate(_UNPRINTABLE) for c in row] for row in (result.columns, *result.rows))
        print_table(header, cells)
    if result.truncated:
        print(f"The result was cut after row {len(result.rows):,}. There are more.", file=sys.stderr)


def _read(file: Path | None) -> str:
    if not file and sys.stdin.isatty():
        raise BadInput("Give a query, a --file, or pipe one in.")
    try:
        with file.open("rb") if file else sys.stdin.buffer as source:
            # A little more than any query within the limit, so that a longer one is refused as such.
            return source.read(4 * limits.QUERY_CHARS + 8).decode("utf-8-sig", "surrogateescape")
    except OSError as error:
        raise BadInput(f"{file} can't be read: {error.strerror}.") from None
