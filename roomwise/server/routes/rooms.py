"""Storing, editing and drawing rooms."""

from typing import Any

from flask import Response, jsonify, request
from pydantic import BaseModel, Field, field_serializer

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.rooms.changes import Change
from roomwise.rooms.model import Room
from roomwise.server import admission, spec, streaming
from roomwise.server.spec import ById, workspace
from roomwise.units import System
from roomwise.workspace import Id, Source

api = spec.blueprint("rooms", "A room is a room file with an `id`. Send its ETag as If-Match to edit it safely.")


class Description(spec.Body):
    description: str = Field(examples=["My bedroom is 3 by 4 m, with a double bed and a red rug."])
    name: str | None = None


class Rooms(BaseModel):
    rooms: list[Room]

    @field_serializer("rooms", when_used="json")
    def _as_files(self, rooms: list[Room]):  # type: ignore[no-untyped-def]  # a return type would hide Room's schema
        return [room.to_file() for room in rooms]


class RoomPage(Rooms, spec.Page):
    pass


class Changes(spec.Body):
    changes: list[Change] = Field(
        max_length=2 * limits.OBJECTS_PER_ROOM,
        examples=[
            [{"op": "set", "target": "room", "fields": {"height": 2.6}}, {"op": "add", "fields": {"label": "lamp"}}]
        ],
    )


class Preview(BaseModel):
    room: Room
    plan: str = Field(description="SVG.")
    replaces: str = Field(description="A digest of the room's present arrangement, as in a layout's advice.")


class Drawing(BaseModel):
    units: System | None = None


class Replacing(BaseModel):
    restore: bool = Field(False, description="It is an earlier version of the room, so credit no fact to this edit.")


class Precondition(BaseModel):
    if_match: str | None = Field(None, alias="If-Match", description="The ETag that the room had when you read it.")


class Cached(BaseModel):
    if_none_match: str | None = Field(None, alias="If-None-Match", description="An ETag. If it still holds: 304.")


MODELS = (Description, Rooms, RoomPage)

TO = "The id of a stored room to merge the files into: more photos, say, or its plan."
_ROOM_FILE = {"schema": spec.ref(Room)}
_STUDY = {
    "name": "study",
    "outline": [[0, 0], [4, 0], [4, 3], [0, 3]],
    "openings": [{"kind": "door", "start": [0.2, 0], "end": [1, 0]}],
    "objects": [{"label": "desk", "center": [2, 2.7, 0.375], "size": [1.2, 0.6, 0.75], "yaw": 180, "color": "navy"}],
}
_SAMPLES = {
    "A room file": {"value": _STUDY},
    "A description": {"value": {"description": "My bedroom is 3 by 4 m, with a double bed.", "name": "my bedroom"}},
}
_NEW = {"application/json": {"schema": {"anyOf": [spec.ref(Description), spec.ref(Room)]}, "examples": _SAMPLES}}
_READABLE = (
    "Room files; descriptions as text; IFC (.ifc, .ifczip, .ifc.gz); RoomPlan (JSON, USDZ); Sweet Home 3D; meshes and "
    "point clouds (PLY, PCD, OBJ, STL, glTF, GLB, USDZ); photos (JPEG, PNG, WebP, HEIC). Each is told by its bytes, "
    "whatever its media type. Catalogues, feedback and documents go to `POST /sources`."
)
_FILES = spec.files(
    _READABLE, many=True, name="The room's name; for several rooms, their project's.", to=TO, **spec.HINTS
)
_TAGGED: dict[Any, Any] = {
    200: {"headers": {"ETag": {"schema": {"type": "string"}}}, "content": {"application/json": _ROOM_FILE}}
}
_STALE: dict[Any, Any] = {412: spec.problem("The room has changed since it had the ETag in If-Match.")}


@api.get("/rooms", responses={200: {"content": {"application/json": {"schema": spec.ref(RoomPage)}}}})
def list_rooms(query: spec.Paging) -> Response:
    """List the rooms, by name"""
    rooms, following = query.of(workspace().rooms)
    return spec.reply(RoomPage(rooms=list(rooms), next=following))


@api.post(
    "/rooms",
    responses=streaming.created(Rooms),
    openapi_extensions={"requestBody": {"required": True, "content": _NEW | _FILES}},
)
def add_rooms() -> Response:
    """Store a room file, a description or uploaded files
    All are stored or none. A name that is taken gets a number. One file may hold several rooms.
    A room file needs an `outline`, an `area` or `objects`. To add a photo to a stored room, upload it with `to`."""
    roomwise = workspace()
    name, to = (request.form.get(field) or None for field in ("name", "to"))
    if admission.is_upload() and not request.files.getlist("file"):
        raise BadInput("Upload the files in the field 'file'.")
    sources: list[Source] = [*spec.uploads()] or [request.get_json()]
    if isinstance(body := sources[0], dict) and "description" in body and not {"objects", "outline", "area"} & {*body}:
        told = spec.parsed(Description, body)
        return streaming.respond(
            lambda _: Rooms(rooms=roomwise.add(roomwise.describe(told.description), name=told.name)), 201
        )
    return streaming.respond(lambda _: Rooms(rooms=roomwise.add(*sources, name=name, sort="room", to=to)), 201)


@api.get("/rooms/<id>", responses=_TAGGED | {304: None})
def get_room(path: ById, header: Cached) -> Response:
    """Read a room"""
    room = workspace().room(path.id)
    response = _tagged(room)
    response.status_code = 304 if request.if_none_match.contains_weak(room.digest) else 200
    return response


@api.put(
    "/rooms/<id>",
    responses=_TAGGED | _STALE,
    openapi_extensions={"requestBody": {"required": True, "content": {"application/json": _ROOM_FILE}}},
)
def replace_room(path: ById, query: Replacing, header: Precondition) -> Response:
    """Replace a room
    Facts that are unchanged keep their basis."""
    return _tagged(workspace().save(path.id, request.get_json(), if_digest=_expected(path.id), restore=query.restore))


@api.patch("/rooms/<id>", responses=_TAGGED | _STALE)
def change_room(path: ById, header: Precondition, body: Changes) -> Response:
    """Make changes to a room, such as those of a piece of advice
    All are made or none."""
    return _tagged(workspace().change(path.id, body.changes, if_digest=_expected(path.id)))


@api.delete("/rooms/<id>", responses={204: None} | _STALE)
def remove_room(path: ById, header: Precondition) -> Response:
    """Remove a room, and the chat turns that cite it"""
    workspace().remove(workspace().room(path.id).id or "", if_digest=_expected(path.id))
    return Response(status=204)


@api.get("/rooms/<id>/plan", responses={200: {"content": {"image/svg+xml": {"schema": {"type": "string"}}}}})
def draw_room(path: ById, query: Drawing) -> Response:
    """Draw a room's floor plan"""
    return Response(workspace().plan(Id(path.id), query.units), mimetype="image/svg+xml")


@api.post("/rooms/<id>/preview", responses={200: Preview})
def preview_changes(path: ById, query: Drawing, body: Changes) -> Response:
    """See a room as some changes would leave it
    Nothing is stored."""
    room = workspace().preview(Id(path.id), body.changes)
    replaces = workspace().room(path.id).arrangement
    return jsonify(room=room.to_file(), plan=workspace().plan(room, query.units), replaces=replaces)


def _tagged(room: Room) -> Response:
    response = jsonify(room.to_file())
    response.set_etag(room.digest)
    return response


def _expected(id: str) -> str | None:
    """If-Match may list several tags, and a compressing proxy may have weakened ours."""
    if "If-Match" not in request.headers or request.if_match.star_tag:
        return None
    digest = workspace().room(id).digest
    return digest if request.if_match.contains_weak(digest) else ""
