"""What a text likes and dislikes."""

from flask import Response
from pydantic import Field, RootModel

from roomwise import limits
from roomwise.readers.opinions import Sentiment
from roomwise.server import spec, streaming
from roomwise.server.spec import workspace

api = spec.blueprint("sentiment", "Likes and dislikes, aspect by aspect, as a model predicts them.")


class Remark(spec.Body):
    text: str = Field(
        description=f"Up to {limits.SENTIMENT_CHARS:,} characters. It is read sentence by sentence.",
        examples=["I love the sofa but the room feels dark."],
    )
    aspect: str | None = Field(None, description="Words of the text. Unset: each part of a room in it.")


class Sentiments(RootModel[list[Sentiment]]):
    """In the order of the text."""


MODELS = (Sentiments,)


@api.post("/sentiment", responses={200: streaming.described(Sentiments)})
def read_sentiment(body: Remark) -> Response:
    """Say what a text likes and dislikes
    Nothing is stored. To keep feedback and ask about it, add it as a source."""
    roomwise = workspace()
    return streaming.respond(lambda _: Sentiments(roomwise.sentiment(body.text, body.aspect)))
