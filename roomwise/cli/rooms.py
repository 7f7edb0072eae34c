"""Commands that store, show and draw."""

from collections.abc import Sequence
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from roomwise.cli.common import Json, RoomName, ScanHeight, ScanUnits, Up, app, opened, print_json, print_table
from roomwise.cli.saving import save
from roomwise.errors import BadInput
from roomwise.units import System, Units

if TYPE_CHECKING:
    from roomwise.rooms.model import Room
    from roomwise.workspace.added import SourceSummary


@app.command()
def add(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(help="Rooms, photos, catalogues, documents or RDF.", readable=False)],
    name: Annotated[str | None, typer.Option(help="A name for it; for several rooms, their project's.")] = None,
    sort: Annotated[str | None, typer.Option("--as", help="What the files are, such as room or document.")] = None,
    to: Annotated[str | None, typer.Option(help="A stored room to merge them into: photos, or its plan.")] = None,
    up: Up = None,
    scan_units: ScanUnits = None,
    scan_height: ScanHeight = None,
    as_json: Json = False,
) -> None:
    """Store rooms and other files. A room never overwrites another; a changed file replaces its earlier self."""
    from roomwise.workspace import hinted

    given = [hinted(file, up=up, scan_units=scan_units, scan_height=scan_height) for file in files]
    added = opened(context).add(*given, name=name, sort=sort, to=to)
    if as_json:
        return _print_stored(added, added.sources)
    for room in added:
        print(f"Added {'to ' * bool(to)}'{room.name}': {_summary(room)}")
        if room.photos and not room.floor_area:
            print(f"  A photo gives no metres. Say the size in a chat, or add a plan with --to {quote(room.name)}.")
        for guess in room.guesses:
            print(f"  {guess.text}")
    if any(guess.about in ("scale", "up") for room in added for guess in room.guesses):
        print("If a guess is wrong, remove the room and add it again with --up, --scan-units or --scan-height.")
    for source in added.sources:
        print(f"{'Replaced' if source.replaced else 'Added'} '{source.name}': {source.summary}")
        for note in source.notes:
            print(f"  {note}")
    return None


@app.command("list")
def list_stored(context: typer.Context, as_json: Json = False) -> None:
    """List what is stored."""
    workspace = opened(context)
    rooms, sources = workspace.rooms(), workspace.sources()
    if as_json:
        return _print_stored(rooms, sources)
    rows = [[room.name, room.project or "", _summary(room)] for room in rooms]
    rows += [[source.name, "", source.summary] for source in sources]
    if not rows:
        return print("Nothing is stored yet. Try: roomwise add FILE")
    return print_table(["name", "project", ""], rows)


@app.command()
def show(context: typer.Context, room: RoomName, as_json: Json = False) -> None:
    """Show what is known about a room."""
    rooms = opened(context).read(room)
    if as_json:
        return print_json([one.to_file() for one in rooms])
    for one in rooms:
        units = Units(one.units or "metric")
        print(f"{one.name}: {_summary(one)}" + (f", from {one.source}" if one.source else ""))
        for guess in one.guesses:
            print(f"  {guess.text}")
        rows = [
            [
                i.id,
                i.label,
                i.size and units.size(*i.size),
                i.color,
                i.material,
                ", ".join(sorted(set(i.basis.values()))),
            ]
            for i in one.objects
        ]
        rows += [[o.id, o.kind, units.length(o.span) if o.span else "", "", "", ""] for o in one.openings]
        if rows:
            print_table(["id", "label", "width × depth × height", "colour", "material", "basis"], rows)
    return None


@app.command()
def remove(
    context: typer.Context, name: Annotated[str, typer.Argument(help="A room, a project or an added file.")]
) -> None:
    """Remove something from the store."""
    for removed in opened(context).remove(name):
        print(f"Removed '{removed}'")


@app.command()
def plan(
    context: typer.Context,
    room: RoomName,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="An .svg file; else standard output.")] = None,
    units: System | None = None,
) -> None:
    """Draw a room's floor plan."""
    if output and output.suffix.lower() != ".svg":
        raise BadInput(f"{output.name}: a plan is an SVG drawing, so give it a name that ends in .svg")
    drawing = opened(context).plan(room, units)
    if not output:
        return print(drawing)
    save([(output, drawing.encode())])
    return print(f"Drew {output}")


def _print_stored(rooms: "Sequence[Room]", sources: "Sequence[SourceSummary]") -> None:
    print_json({"rooms": [room.to_file() for room in rooms], "sources": [source.model_dump() for source in sources]})


def _summary(room: "Room") -> str:
    from roomwise import wording

    area = Units(room.units or "metric").say(room.floor_area, "m2") if room.floor_area else None
    objects = f"{len(room.objects)} {'object' if len(room.objects) == 1 else wording.plural('object')}"
    photos = f"{len(room.photos)} photo{'s' * (len(room.photos) > 1)}" if room.photos else None
    return ", ".join(filter(None, (room.type, area, objects, photos)))
