"""How a room comes across in its photos, from the ratings that were given when they were read."""

from collections.abc import Iterator
from statistics import fmean

from roomwise import wording
from roomwise.ontology.terms import Criterion, Dimension
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context, Finding
from roomwise.tools.measures import Reading, measure
from roomwise.tools.registry import Unanswerable, known, tool

_ORDINARY = 0.07  # either side of 0.5
_ESTIMATE = "SigLIP2's estimate from the photo, not validated against people"


@tool("aesthetics")
def impressions(context: Context, dimensions: tuple[str, ...] = ()) -> Iterator[Finding]:
    """Ratings of the room's photos from 0 to 1: light, complexity, organisation, naturalness, hominess and so on."""
    every = context.scene.ontology.dimensions
    asked = [known(every, id, "dimension") for id in dimensions or every]
    scores = {one: score for one in asked if (score := _score(context.scene, one.id)) is not None}
    if not scores:
        raise Unanswerable("To rate how the room looks, I need a photo of it. Add one, and ask again.", "a photo")
    for measured in (True, False):
        some = {dimension: score for dimension, score in scores.items() if bool(dimension.gauge) == measured}
        if not dimensions and not measured:  # of eleven guesses, only the clearest are worth reading
            some = dict(sorted(some.items(), key=lambda pair: -abs(pair[1] - 0.5))[:4])
        if some:
            lead = "In the photo it looks" if measured else "By an estimate that isn't validated against people, it is"
            yield Finding(
                text=f"{lead} {wording.listing(_said(*pair) for pair in some.items())}.",
                value=next(iter(some.values())) if len(scores) == 1 else None,
                source="Measured on the photo" if measured else _ESTIMATE,
            )
    yield Finding(text="Scores run from 0 to 1, and an ordinary room gets 0.5.")


@measure("aesthetics", None)
def impression(scene: Scene, criterion: Criterion) -> Iterator[Reading]:
    """The photos' mean score on the dimension that is the criterion's `option`."""
    for id in criterion.option:
        if (score := _score(scene, id)) is not None:
            yield Reading(score)


def _score(scene: Scene, id: str) -> float | None:
    scores = [rating.score for photo in scene.room.photos for rating in photo.ratings if rating.dimension == id]
    return round(fmean(scores), 2) if scores else None


def _said(dimension: Dimension, score: float) -> str:
    if abs(score - 0.5) <= _ORDINARY:
        return f"ordinary in {dimension.label} ({score:.2f})"
    return f"{dimension.more if score > 0.5 else dimension.less} ({dimension.label} {score:.2f})"
