"""Filling in missing labels, reviewing them, and taking a run back."""

from flask import Response
from pydantic import BaseModel, Field

from roomwise import limits
from roomwise.kg.labels.model import Label
from roomwise.server import spec, streaming
from roomwise.server.spec import ById, workspace
from roomwise.workspace.classifying import Classified, RunSummary

api = spec.blueprint("labels", "A label is a value that a model gave to a room, object, product or RDF node.")


class Classify(spec.Body):
    learn: str | None = Field(
        None, min_length=1, max_length=limits.QUESTION_CHARS, description="A column or predicate."
    )


class Correction(spec.Body):
    node: str = Field(min_length=1, max_length=limits.QUESTION_CHARS, description="Its IRI, id or name.")
    property: str = Field(min_length=1, max_length=limits.QUESTION_CHARS)
    value: str | None = Field(None, min_length=1, description="With none, the prediction is accepted.")


class WhichLabels(spec.Paging):
    property: str | None = Field(None, max_length=limits.QUESTION_CHARS)
    review: bool = Field(False, description="Only the doubtful.")


class LabelPage(spec.Page):
    labels: list[Label]


class Runs(BaseModel):
    runs: list[RunSummary]
    properties: list[str] = Field(description="Those that could be learnt.")


MODELS = (Classified, Label, LabelPage, Runs)


@api.post("/classify", responses={200: streaming.described(Classified, "`report` with the held-out scores, ")})
def classify(body: Classify) -> Response:
    """Fill in missing labels
    With `learn`, from the nodes that have that property; without, category, room type and style."""
    roomwise = workspace()
    return streaming.respond(lambda emit: roomwise.classify(body.learn, on_report=lambda one: emit("report", one)))


@api.get("/classify/runs", responses={200: Runs})
def list_runs() -> Response:
    """List the runs that can be taken back, the latest first"""
    return spec.reply(Runs(runs=workspace().runs(), properties=workspace().learnable()))


@api.delete("/classify/runs/<id>", responses={204: None})
def undo_run(path: ById) -> Response:
    """Take a run back
    The labels that it replaced return, and corrections stay."""
    workspace().undo_run(path.id)
    return Response(status=204)


@api.get("/labels", responses={200: LabelPage})
def list_labels(query: WhichLabels) -> Response:
    """List predicted and corrected labels, the least confident first"""
    labels, following = query.of(lambda a, b: workspace().labels(query.property, review=query.review)[a:b])
    return spec.reply(LabelPage(labels=list(labels), next=following))


@api.post("/labels", responses={200: Label})
def correct_label(body: Correction) -> Response:
    """Accept or correct a label"""
    return spec.reply(workspace().correct(body.node, body.property, body.value))
