"""The pictures of a room's photos."""

from flask import Response
from pydantic import Field

from roomwise.server import spec
from roomwise.server.spec import ById, workspace

api = spec.blueprint("photos", "Upload a photo as any other file. A room's `photos` say what was seen in each.")


class ByPhoto(ById):
    photo: str = Field(description="An id from the room's `photos`.")


@api.get(
    "/rooms/<id>/photos/<photo>",
    responses={200: {"content": {"image/jpeg": {"schema": {"type": "string", "format": "binary"}}}}},
)
def get_photo(path: ByPhoto) -> Response:
    """Read a photo's picture
    It is upright, reduced, and has no metadata."""
    return Response(workspace().photo(path.id, path.photo), mimetype="image/jpeg")


@api.delete("/rooms/<id>/photos/<photo>", responses={204: None})
def remove_photo(path: ByPhoto) -> Response:
    """Remove a photo, and the objects that nothing else tells of"""
    workspace().remove_photo(path.id, path.photo)
    return Response(status=204)
