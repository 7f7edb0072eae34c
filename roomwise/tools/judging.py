"""The tools that pass judgement: on one criterion, on a quality, and on colours."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from roomwise import wording
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene
from roomwise.tools import criteria
from roomwise.tools.colour import pair_harmony, scheme, wheel
from roomwise.tools.findings import Context, Finding, Polarity, Swatch
from roomwise.tools.registry import Unanswerable, known, tool
from roomwise.tools.scene.contents import look
from roomwise.tools.scene.which import Which

_PAIR_MARGIN = 0.1  # of harmony either side of 0, where people's ratings are split


@tool("rules")
def check(context: Context, criterion: str, weight: float = 1.0) -> list[Finding]:
    """Holds the room to one design rule or criterion of the ontology, given by its id."""
    findings = criteria.check(context, known(context.scene.ontology.criteria, criterion, "criterion"))
    for finding in findings:
        finding.weight = weight
    return findings


@tool("rules")
def judge(context: Context, quality: str) -> Iterator[Finding]:
    """Judges the room on a quality, such as cosy, calm, bright, well-arranged or wheelchair-accessible."""
    ontology = context.scene.ontology
    for criterion, weight in ontology.weights(known(ontology.qualities, quality, "quality")).items():
        yield from check(context, criterion.id, weight)


@tool("harmony")
def palette(context: Context, answer: Literal["scheme", "span", "colours"] = "scheme") -> Iterator[Finding]:
    """The room's main colours, the span of their hues, and the scheme that they make."""
    span = check(context, "hue-span")[0]
    if span.missing:
        raise Unanswerable("I don't know enough of the room's colours to name a scheme.", span.missing)
    names = list(dict.fromkeys(swatch.name for swatch in span.palette))
    if answer != "span":
        value = scheme(context.scene) if answer == "scheme" else names
        yield span.model_copy(update={"value": value, "unit": None, "question": "", "criterion": None})
    yield span


@tool("harmony")
def match(context: Context, things: list[Which]) -> Iterator[Finding]:
    """Whether the colours of two or more things (or the walls, or the floor) go together."""
    seen = [finding for which in things for finding in look(context, which, "colour")]
    if unknown := [finding for finding in seen if not finding.palette]:
        raise Unanswerable(unknown[0].text, unknown[0].missing or "the colours", unknown[0].objects)
    for one, other in combinations(seen[:6], 2):
        finding = pair(context.scene, one.palette[0], other.palette[0])
        yield finding.model_copy(update={"objects": one.objects + other.objects})


def pair(scene: Scene, one: Swatch, other: Swatch) -> Finding:
    """Two colours, judged by the models of two-colour harmony."""
    harmony = pair_harmony(one.hex, other.hex)
    polarity: Polarity = "positive" if harmony > _PAIR_MARGIN else "negative" if harmony < -_PAIR_MARGIN else "neutral"
    result = {"positive": "go well together", "neutral": "can live together", "negative": "sit uneasily together"}
    if one.hue is None or other.hue is None:
        hues = "a neutral has no hue to clash with"
    else:
        hues = f"their hues are {wheel.apart(one.hue, other.hue):.0f}° apart"
    contrast = abs(colour.lab(one.hex).lightness - colour.lab(other.hex).lightness)
    tones = "one is clearly lighter than the other" if contrast > 15 else "they are close in tone"
    tones += ", though both are dark" if max(colour.lab(s.hex).lightness for s in (one, other)) < 50 else ""
    names = " and ".join(f"{s.of} ({s.name})" if s.of != s.name else s.name for s in (one, other))
    source = scene.ontology.criteria["ou-harmony"].source
    return Finding(
        question="Do the two colours go together?",
        text=wording.capital(f"{names} {result[polarity]}: {hues}, and {tones}."),
        value=round(harmony, 3),
        polarity=polarity,
        weight=1.0,
        palette=[one, other],
        source=source.label if source else None,
    )
