"""Predicted gaze and ratings for a picture or a video."""

from flask import Response
from pydantic import Field

from roomwise import limits
from roomwise.server import spec, streaming
from roomwise.server.spec import workspace
from roomwise.workspace.looking import Glances, Ratings

api = spec.blueprint("looking", "Where the eye goes in a picture or video, and how the room in it comes across.")


class HeatMap(Glances):
    heat_map: str = Field(description="A data: URL of a PNG or, for a video, of an MP4.")


MODELS = (HeatMap, Ratings)

_FILE = {"requestBody": {"required": True, "content": spec.files(spec.PICTURE, many=False)}}


@api.post("/gaze", responses={200: streaming.described(HeatMap)}, openapi_extensions=_FILE)
def predict_gaze() -> Response:
    """Predict where people look in one picture or video
    Nothing is stored. A photo that is added to a room keeps its objects' shares of attention."""
    roomwise, upload = workspace(), spec.picture()

    def predict(_: streaming.Emit) -> HeatMap:
        seen = roomwise.gaze(upload, limits.KEPT_PHOTO_SIDE)
        url = spec.data_url("video/mp4" if seen.is_video else "image/png", seen.heat_map())
        return HeatMap(**dict(seen.summary()), heat_map=url)

    return streaming.respond(predict)


@api.post("/rate", responses={200: streaming.described(Ratings)}, openapi_extensions=_FILE)
def rate_picture() -> Response:
    """Rate the room in one picture or video
    Nothing is stored. A photo that is added to a room keeps its ratings."""
    roomwise, upload = workspace(), spec.picture()
    return streaming.respond(lambda _: roomwise.rate(upload))
