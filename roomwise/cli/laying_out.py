"""The command that lays a room out."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from roomwise.cli.common import Json, RoomName, app, opened, print_json
from roomwise.cli.saving import check_folder, save

if TYPE_CHECKING:
    from roomwise.workspace.laying_out import Layouts


@app.command()
def layout(
    context: typer.Context,
    room: RoomName,
    profile: Annotated[str | None, typer.Option("--for", help="Who it is for: wheelchair, child or autism.")] = None,
    items: Annotated[list[str] | None, typer.Option(help='In place of its own: "bed,2 armchairs,140 cm desk".')] = None,
    wish: Annotated[list[str] | None, typer.Option(help='Such as "bed opposite the window".')] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A folder for the plans and room files.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Lay a room out in up to three ways. Nothing is stored."""
    check_folder(output)
    found = opened(context).layouts(room, profile, items or (), ". ".join(wish or ()))
    written = _write(found, output) if output else []
    if as_json:
        return print_json(found.model_dump(mode="json"))
    print(found.text)
    if found.layouts:
        print(f"Wrote {', '.join(written)} in {output}" if written else "To draw them, add -o FOLDER.")
    return None


def _write(found: "Layouts", folder: Path) -> list[str]:
    files = {}
    for number, (room, plan) in enumerate(zip(found.layouts, found.plans, strict=True), 1):
        files[f"layout-{number}.svg"] = plan
        files[f"layout-{number}.json"] = json.dumps(room.to_file(), indent=2, ensure_ascii=False) + "\n"
    save(((folder / name, text.encode()) for name, text in files.items()), make_folders=True)
    return list(files)
