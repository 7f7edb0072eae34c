"""What the commands share."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from roomwise import progress
from roomwise.cli.bar import Bar

if TYPE_CHECKING:
    from roomwise.workspace import Roomwise

app = typer.Typer(
    help="Answers questions about a room and shows its evidence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

ROOM_HELP = "A stored room's name, or a file."
RoomName = Annotated[str, typer.Argument(metavar="ROOM", help=ROOM_HELP)]
ChatName = Annotated[str | None, typer.Option(help="A chat to carry on, or a name for a new one.")]
Up = Annotated[str | None, typer.Option(help="A scan's up axis, in place of a guess: x, y, z, -x, -y or -z.")]
ScanUnits = Annotated[str | None, typer.Option(help="A scan's units, in place of a guess: m, cm, mm, ft or in.")]
ScanHeight = Annotated[float | None, typer.Option(help="The real height of a scan's walls, in metres. Sets its scale.")]
Json = Annotated[bool, typer.Option("--json", help="Print the same JSON as the API.")]


def opened(context: typer.Context) -> "Roomwise":
    from roomwise.workspace import Roomwise

    show_progress(context)
    return context.with_resource(Roomwise())


def show_progress(context: typer.Context) -> None:
    context.with_resource(progress.listening(context.with_resource(Bar()).show))


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, ensure_ascii=False))


def print_table(header: list[str], rows: list[list[Any]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in header), box=None, header_style="dim")
    for row in rows:
        table.add_row(*(cell or "" for cell in row))
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 500).print(table)
