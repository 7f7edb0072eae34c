"""Layouts."""

from typing import Annotated

from flask import Response, request
from pydantic import Field

from roomwise import limits
from roomwise.server import spec, streaming
from roomwise.server.spec import ById, workspace
from roomwise.workspace import Id
from roomwise.workspace.laying_out import Layouts

api = spec.blueprint("layouts", "Ways to arrange a room. To keep one, PATCH the room with its advice's changes.")

Words = Annotated[str, Field(max_length=limits.QUESTION_CHARS)]


class LayoutRequest(spec.Body):
    profile: Words | None = Field(None, alias="for", description="wheelchair, child or autism.", examples=["child"])
    items: Annotated[list[Words], Field(max_length=limits.LAYOUT_ITEMS)] | Words | None = Field(
        None, description="In place of the room's own furniture.", examples=[["bed", "a 140 cm desk"]]
    )
    wishes: Words | None = Field(None, examples=["bed opposite the window"])


MODELS = (LayoutRequest, Layouts)


@api.post(
    "/rooms/<id>/layouts",
    responses={200: streaming.described(Layouts)},
    openapi_extensions={"requestBody": {"content": {"application/json": {"schema": spec.ref(LayoutRequest)}}}},
)
def lay_out_room(path: ById) -> Response:
    """Lay a room out in up to three ways
    Nothing is stored."""
    roomwise, body = workspace(), spec.parsed(LayoutRequest, request.get_json() if request.get_data() else {})
    return streaming.respond(lambda _: roomwise.layouts(Id(path.id), body.profile, body.items or (), body.wishes or ()))
