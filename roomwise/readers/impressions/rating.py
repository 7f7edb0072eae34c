"""Rates a picture of a room on the ontology's dimensions."""

import math
from statistics import fmean

from PIL import Image

from roomwise import wording
from roomwise.errors import BadInput
from roomwise.models.encoder import Vectors
from roomwise.models.vision import siglip
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Dimension
from roomwise.readers.impressions.gauges import GAUGES, Gauge, Pixels, standard

_LEAN_SPREAD = 1.8  # of SigLIP2's logits among ordinary rooms
_SLOPE = 0.5  # a showroom lies three spreads from the middle, and must not be off the scale


def scores(picture: Image.Image, embedding: Vectors, ontology: Ontology) -> dict[str, float]:
    """From 0 to 1, with an ordinary room at 0.5. `embedding` is the picture's, from SigLIP2."""
    pixels = standard(picture)
    return {
        id: round(1 / (1 + math.exp(-_SLOPE * fmean(cues(dimension, pixels, embedding).values()))), 3)
        for id, dimension in ontology.dimensions.items()
    }


def cues(dimension: Dimension, pixels: Pixels, embedding: Vectors) -> dict[str, float]:
    """What the score rests on, each in spreads from an ordinary room. They count alike: nothing is fitted."""
    found = {gauge.what: (gauge.take(pixels) - gauge.middle) / gauge.spread for gauge in _gauges(dimension)}
    if dimension.high and dimension.low:
        low, high = siglip.Choices({"low": dimension.low, "high": dimension.high}).logits(embedding)
        found["SigLIP2"] = float(high - low - dimension.middle) / _LEAN_SPREAD
    return found or {"nothing": 0.0}


def method(dimension: Dimension) -> str:
    if not (gauges := [gauge.what for gauge in _gauges(dimension)]):
        return "a SigLIP2 estimate, not validated against people"
    return wording.listing(gauges) + ", with a SigLIP2 estimate" * bool(dimension.high)


def _gauges(dimension: Dimension) -> list[Gauge]:
    if unknown := set(dimension.gauge) - set(GAUGES):
        raise BadInput(f"'{dimension.id}': no gauge is called '{min(unknown)}'; choose from {', '.join(GAUGES)}")
    return [GAUGES[name] for name in dimension.gauge]
