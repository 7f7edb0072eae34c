"""The `signs` commands."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from roomwise import progress, wording
from roomwise.cli.common import Json, app, opened, print_json, print_table
from roomwise.cli.saving import check_folder, check_stems, save
from roomwise.errors import BadInput

if TYPE_CHECKING:
    from roomwise.workspace.signs import FoundSigns

signs = typer.Typer(help="Find wayfinding signs, and tell which design of them works better.", no_args_is_help=True)
app.add_typer(signs, name="signs")

_DESIGN = "A learnt design's name, or a folder of artwork."
Quick = Annotated[bool, typer.Option("--quick", help="A rough result in a fraction of the time.")]


@signs.command()
def find(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="PICTURE_OR_VIDEO...")],
    design: Annotated[str | None, typer.Option(metavar="NAME", help="Look for a learnt design's signs.")] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Store how the signs in a video did, for questions.")] = False,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="A folder for annotated copies.")] = None,
    as_json: Json = False,
) -> None:
    """Find the signs in pictures or videos."""
    check_folder(output)
    if output:
        check_stems(files, "an annotated copy")
    roomwise = opened(context)
    told: list[dict[str, Any]] = []
    lines: list[str] = []

    def results() -> Iterator[tuple[Path, bytes]]:
        for file in progress.track(files, "Looking at the files"):
            found = roomwise.find_signs(file, design, keep=keep)
            told.append({"file": found.file, "signs": [sign.model_dump() for sign in found.signs]})
            lines.extend(_lines(found, keep))
            if as_json and found.is_video and not found.signs:
                print(lines[-1], file=sys.stderr)
            if output:
                yield output / f"{file.stem}-signs.{'mp4' if found.is_video else 'png'}", found.annotated()

    written = save(results(), make_folders=True)
    return print_json(told) if as_json else print(*lines, *(f"Wrote {path}" for path in written), sep="\n")


@signs.command()
def learn(
    context: typer.Context,
    artwork: Annotated[Path, typer.Argument(metavar="ARTWORK_DIR", help="An SVG or PNG for each meaning: exit.svg…")],
    name: Annotated[str | None, typer.Option(help="By default, the folder's.")] = None,
    photos: Annotated[Path | None, typer.Option(metavar="DIR", help="Photos of the place, with any boxes.")] = None,
    letter_height: Annotated[str | None, typer.Option(metavar="LENGTH", help="Such as 50mm or 2in.")] = None,
    mounting_height: Annotated[str | None, typer.Option(metavar="LENGTH", help="From floor to baseline.")] = None,
    viewing_distance: Annotated[str | None, typer.Option(metavar="LENGTH", help="How near a reader can get.")] = None,
    quick: Quick = False,
    as_json: Json = False,
) -> None:
    """Learn to detect one design's signs from its artwork. It takes a few minutes."""
    given = {"letter_height": letter_height, "mounting_height": mounting_height, "viewing_distance": viewing_distance}
    sizes = {size: text for size, text in given.items() if text is not None}
    learnt = opened(context).learn_signs(artwork, name, photos or (), sizes=sizes, quick=quick)
    if as_json:
        return print_json(learnt.model_dump())
    print(f"Learnt '{learnt.name}'.")
    print_table(
        ["Meaning", "Contrast"],
        [[f.meaning, f"{f.contrast:.1f}:1" if f.contrast else "no plate"] for f in learnt.faces],
    )
    for check in learnt.checks:
        if check.polarity != "positive":
            print(f"{check.text} [{check.source}]")
    if learnt.checks:
        print(f"{sum(c.polarity == 'positive' for c in learnt.checks)} of {len(learnt.checks)} checks of sizes passed.")
    if learnt.left_out:
        print(f"Left out, as neither artwork nor sizes: {wording.listing(map(ascii, learnt.left_out[:10]))}.")
    return None


@signs.command()
def compare(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="A", help=_DESIGN)],
    second: Annotated[str, typer.Argument(metavar="B", help=_DESIGN)],
    more: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,  # as in --video a.mp4 b.mp4
    video: Annotated[list[Path] | None, typer.Option(help="A's walkthrough, then B's. Simulated by default.")] = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="A folder for the report and videos.")] = None,
    quick: Quick = False,
    as_json: Json = False,
) -> None:
    """Tell which of two designs is noticed sooner and confused less. The result is stored, for questions."""
    from roomwise.tools.signage import words

    check_folder(output)
    if more and not video:
        raise BadInput("Give two designs. Videos go after --video.")
    compared = opened(context).compare_signs(first, second, [*(video or ()), *(more or ())], quick=quick)
    result = compared.result
    files = [compared.report().encode(), *compared.videos()] if output else []
    names = (Path(output or "", name) for name in ("report.html", "a-signs.mp4", "b-signs.mp4"))
    written = save(zip(names, files, strict=False), make_folders=True)
    if as_json:
        return print_json({"name": compared.name, **result.model_dump()})
    print(result.verdict)
    header, *rows = words.overall(result)
    print_table(header, rows)
    for trial in result.trials:
        header, *rows = words.by_meaning(trial)
        print(f"\n{words.confused(trial)}")
        print_table(header, rows)
    hint = [f"Wrote {path}" for path in written] or ["For a report with plots and videos, add -o FOLDER."]
    return print("", words.STAND_IN, f"Stored as '{compared.name}'.", *hint, sep="\n")


def _lines(found: "FoundSigns", keep: bool) -> Iterator[str]:
    from roomwise.workspace.signs import TrackedSign

    if not found.signs:
        yield f"{found.file}: no signs were found{', so nothing is kept' * keep}."
        return
    yield f"{found.file}: {wording.counted(len(found.signs), 'sign')}" + f", kept as '{found.kept}'" * bool(found.kept)
    for sign in found.signs:
        when = (
            f" at {sign.seconds:.1f} s; in view from {sign.start:.1f} to {sign.end:.1f} s"
            if isinstance(sign, TrackedSign)
            else ""
        )
        yield f"  {sign.label} ({sign.confidence:.0%}) in {list(sign.box)}{when}"
