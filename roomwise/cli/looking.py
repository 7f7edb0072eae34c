"""The `gaze` and `rate` commands."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from roomwise import progress, wording
from roomwise.cli.common import Json, app, opened, print_json, print_table
from roomwise.cli.saving import check_folder, check_stems, save
from roomwise.errors import BadInput

if TYPE_CHECKING:
    from roomwise.models.aesthetics.report import Prediction
    from roomwise.workspace.looking import Gaze

_BARS = "▁▂▃▄▅▆▇█"
_SPARK = 30  # characters


@app.command()
def gaze(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="PICTURE...", help="Pictures or videos.")],
    output: Annotated[Path | None, typer.Option("-o", "--output", help="A folder for the heat maps.")] = None,
    npy: Annotated[bool, typer.Option("--npy", help="Write the density as STEM.npy, and no heat map.")] = False,
    as_json: Json = False,
) -> None:
    """Predict where people look. Nothing is stored."""
    check_folder(output)
    if npy and not output:
        raise BadInput("--npy needs a folder to write in: add -o FOLDER.")
    if output:
        check_stems(files, "a heat map")
    roomwise = opened(context)
    told: list[dict[str, Any]] = []
    lines: list[str] = []

    def results() -> Iterator[tuple[Path, bytes]]:
        for file in progress.track(files, "Looking at the files"):
            seen = roomwise.gaze(file)
            path = output and output / f"{file.stem}.{'npy' if npy else 'mp4' if seen.is_video else 'png'}"
            if path and path.exists() and any(one.exists() and path.samefile(one) for one in files):
                raise BadInput(f"The heat map would replace {path}. Give another folder to -o.")
            told.append(seen.summary().model_dump() | {"output": path and str(path)})
            lines.append(f"{seen.file}: {_where(seen)}" + f" Wrote {path}" * bool(path))
            if path:
                yield path, _npy(seen) if npy else seen.heat_map()

    save(results(), make_folders=True)
    if as_json:
        return print_json(told)
    return print(*lines, *["To draw the heat map, add -o FOLDER."] * (not output), sep="\n")


@app.command()
def rate(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="PICTURE_OR_VIDEO")],
    output: Annotated[Path | None, typer.Option("-o", "--output", help="A folder for the charts.")] = None,
    as_json: Json = False,
) -> None:
    """Rate how a room comes across, on fifteen dimensions. Nothing is stored."""
    check_folder(output)
    rated = opened(context).rate(file)
    charts = {"ratings": rated.chart()} if output and rated.seconds else {}
    charts |= rated.explain() if output else {}
    written = save(((Path(output or "", f"{file.stem}-{n}.png"), png) for n, png in charts.items()), make_folders=True)
    if as_json:
        return print_json(rated.model_dump())
    walk = [f"Over {rated.seconds[-1]:.0f} s"] if rated.seconds else []
    rows = [[r.label, f"{r.score:.2f}", *[_spark(r.along) for _ in walk], r.method] for r in rated.ratings]
    print_table(["Dimension", "Score", *walk, "From"], rows)
    print("Scores run from 0 to 1, and an ordinary room gets 0.5.")
    if rated.study:
        print("\nPredicted by the model of your own study, against its people's average rating:")
        rows = [[p.label, "above" if p.high else "below", *_shares(p)] for p in rated.study]
        print_table(["Dimension", "Rating", "Chance of above", "Held-out accuracy", "Majority", ""], rows)
        print("That accuracy was on the study's own videos. On a new room it may be lower.")
    for path in written:
        print(f"Wrote {path}")
    return None


def _shares(one: "Prediction") -> list[str]:
    doubt = "no better than the baseline" * (one.accuracy <= one.majority)
    return [*(f"{share:.2f}" for share in (one.probability, one.accuracy, one.majority)), doubt]


def _where(seen: "Gaze") -> str:
    if seen.is_video:
        return f"predicted gaze in {len(seen.moments)} frames over {seen.moments[-1].seconds:.0f} s."
    places = wording.listing(f"the {spot.place} ({spot.attention:.0%})" for spot in seen.moments[0].spots[:3])
    return f"the eye is predicted to go to {places}." if places else "nothing is predicted to stand out."


def _npy(seen: "Gaze") -> bytes:
    import numpy

    numpy.save(file := io.BytesIO(), seen.density())
    return file.getvalue()


def _spark(scores: list[float]) -> str:
    count = min(len(scores), _SPARK)
    return "".join(_BARS[min(int(8 * scores[n * len(scores) // count]), 7)] for n in range(count))
