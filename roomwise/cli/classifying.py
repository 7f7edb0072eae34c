"""The `classify`, `labels` and `correct` commands."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from roomwise.cli.common import Json, app, opened, print_json, print_table
from roomwise.errors import BadInput

if TYPE_CHECKING:
    from roomwise.kg.labels.model import Label
    from roomwise.training.classifier import Report

_SHOWN = 40


@app.command()
def classify(
    context: typer.Context,
    learn: Annotated[str | None, typer.Option(metavar="PROPERTY", help="Learn this column or predicate.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the last run back.")] = False,
    as_json: Json = False,
) -> None:
    """Fill in missing labels: category, room type and style, or any property that some nodes have."""
    aside = sys.stderr if as_json else sys.stdout
    if undo:
        if learn is not None:
            raise BadInput("Give --learn or --undo, not both.")
        run = opened(context).undo_run()
        said = f"Took back the run of {run.time}" + (f", which learnt '{run.learnt}'." if run.learnt else ".")
        return print_json(run.model_dump(mode="json")) if as_json else print(said)
    labels = opened(context).classify(learn, on_report=lambda one: print(_scores(one), file=aside, flush=True)).labels
    _print(labels if as_json else labels[:_SHOWN], as_json)
    if not labels:
        return print("Nothing to label: nothing lacks a label, or its prediction is up to date.", file=aside)
    doubtful = sum(label.review for label in labels)
    print(f"Predicted: {len(labels):,}. Marked for review: {doubtful:,}.", file=aside)
    return print("`roomwise labels` lists them all, and `roomwise classify --undo` takes them back.", file=aside)


@app.command()
def labels(
    context: typer.Context,
    property: Annotated[str | None, typer.Argument(help="Only this property's.")] = None,
    review: Annotated[bool, typer.Option("--review", help="Only the doubtful.")] = False,
    as_json: Json = False,
) -> None:
    """List predicted and corrected labels, the least confident first."""
    _print(found := opened(context).labels(property, review=review), as_json)
    return None if found or as_json else print("There are no such labels.")


@app.command()
def correct(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The name, id or IRI of what is labelled.")],
    property: str,
    value: Annotated[str | None, typer.Argument(help="With none, the prediction is accepted.")] = None,
    as_json: Json = False,
) -> None:
    """State a label's value. No run replaces it, and the next one learns from it."""
    label = opened(context).correct(name, property, value)
    return print_json(label.model_dump()) if as_json else _print([label], False)


def _print(found: Sequence["Label"], as_json: bool) -> None:
    if as_json:
        print_json([label.model_dump() for label in found])
    elif found:
        rows = [
            [one.name, one.id, one.property, one.value, f"{one.confidence:.2f}", "review" if one.review else one.basis]
            for one in found
        ]
        print_table(["name", "id", "property", "value", "confidence", ""], rows)


def _scores(report: "Report") -> str:
    rows = {"this model": report.model, "TF-IDF + SVM": report.svm, "commonest value": report.majority}
    lines = [
        f"Learnt {len(report.labels)} values from {report.examples:,} examples. On {report.held_out:,} held out:",
        f"  {'':16} accuracy  weighted F1  macro F1",
        *(f"  {name:16} {s.accuracy:8.3f} {s.weighted_f1:12.3f} {s.macro_f1:9.3f}" for name, s in rows.items()),
    ]
    if rare := report.left_out:
        lines.append(f"Too rare to learn: {', '.join([*rare][:10])}{f' and {len(rare) - 10} more' * (len(rare) > 10)}.")
    return "\n".join(lines)
