"""The command that rebuilds shipped weights, or learns a study."""

from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from roomwise.cli.common import app, opened, print_table

if TYPE_CHECKING:
    from roomwise.models.aesthetics.report import StudyReport


@app.command()
def train(
    context: typer.Context,
    model: str,
    data: Annotated[
        Path | None, typer.Option(help="The folder of data sets, or of the study.", exists=True, file_okay=False)
    ] = None,
) -> None:
    """Rebuild a model's shipped weights; or, with `aesthetics`, learn your own study's ratings."""
    result = opened(context).train(model, data)
    return print(f"Wrote {result}") if isinstance(result, Path) else _print_study(result)


def _print_study(report: "StudyReport") -> None:
    learnt, stopped, tested = report.split
    print(f"{report.viewings:,} viewings of {report.videos} videos, with {report.gaze} gaze.")
    print(f"People: {learnt} to learn from, {stopped} to stop by and {tested} held out. Accuracy on those held out:")
    columns = {"accuracy": "video alone", "with_gaze": "with gaze", "majority": "majority", "same_video": "same video"}
    if report.gaze == "predicted":
        del columns["with_gaze"]
    shares = [[getattr(score, name) for name in columns] for score in report.scores]
    rows = [[s.label, str(s.ratings), *row] for s, row in zip(report.scores, shares, strict=True)]
    rows.append(["mean", "", *map(fmean, zip(*shares, strict=True))])
    print_table(
        ["", "ratings", *columns.values()], [[*row[:2], *(f"{share:.2f}" for share in row[2:])] for row in rows]
    )
    chance = min(1.0, min(score.ratings for score in report.scores) ** -0.5)  # two standard errors, at worst
    print("Each rating is predicted to be above its person's own average, or not. 'Majority' always gives the commoner")
    print(
        f"answer, and 'same video' the commoner one for that video. Chance can move a row by {chance:.2f} either way."
    )
    for note in report.notes:
        print(note)
    print("The model is kept in the store, and `roomwise rate` now uses it. `roomwise remove aesthetics` takes it out.")
