"""The `sentiment` tool."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from roomwise import wording
from roomwise.readers import opinions
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool

FAMILY = "sentiment"
NO_ASPECT = "I found nothing of a room in that text. Name the aspect, in the text's own words."


@tool(FAMILY, quotes=True)
def sentiment(
    context: Context,
    text: str,
    aspect: Annotated[str | None, Field(description="Words of the text. Unset: each part of a room in it.")] = None,
) -> Iterator[Finding]:
    """Says whether a text is positive, neutral or negative about each aspect of a room that it speaks of."""
    if not (found := opinions.analyse(text, aspect, context.scene.ontology, context.encoder)):
        raise Unanswerable(NO_ASPECT, missing="the aspect")
    for one in found:
        confidence = getattr(one.distribution, one.polarity)
        yield Finding(
            text=f"{wording.capital(one.aspect)}: {one.polarity} ({confidence:.0%} sure), in “{one.sentence}”",
            value=one.aspect,
            polarity=one.polarity,
            source="the text, as a model reads it",
        )
