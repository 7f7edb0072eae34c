"""How colours strike people, by Ou and Luo's psychophysical models. Every constant is the published one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, exp, hypot, radians, sin, sqrt, tanh

from roomwise.rooms.colour import LCh, lab, lch


def heat(code: str) -> float:
    """Warm (+) or cool (-); every grey is -0.5. Ou, Luo, Woodcock and Wright 2004, as are the next two."""
    _, chroma, hue = lch(code)
    return -0.5 + 0.02 * float(chroma**1.07) * cos(radians(hue - 50))


def weight(code: str) -> float:
    """Heavy (+) or light (-). The hue term fades out towards grey, where the angle is only rounding noise."""
    lightness, chroma, hue = lch(code)
    return -1.8 + 0.04 * (100 - lightness) + 0.45 * cos(radians(hue - 100)) * _hued(chroma)


def activity(code: str) -> float:
    """Active (+) or passive (-)."""
    lightness, a, b = lab(code)
    return -2.1 + 0.06 * hypot(lightness - 50, a - 3, (b - 17) / 1.4)


def ou_luo(one: str, other: str) -> float:
    """Two-colour harmony, Ou and Luo 2006."""
    p, q = lch(one), lch(other)
    chromatic = 0.04 + 0.53 * tanh(0.8 - 0.045 * hypot(_hue_difference(p, q), (p.chroma - q.chroma) / 1.46))
    light = 0.28 + 0.54 * tanh(-3.88 + 0.029 * (p.lightness + q.lightness))
    contrast = 0.14 + 0.15 * tanh(-2 + 0.2 * abs(p.lightness - q.lightness))
    return chromatic + light + contrast + _hue_effect(p) + _hue_effect(q)


def universal(one: str, other: str) -> float:
    """Two-colour harmony, from Ou et al. 2018, "Universal models of colour emotion and colour harmony"."""
    p, q = lch(one), lch(other)
    return (
        -0.7 * tanh(-0.7 + 0.04 * _hue_difference(p, q))
        - 0.3 * tanh(-1.1 + 0.05 * abs(p.chroma - q.chroma))
        + 0.4 * tanh(-0.8 + 0.05 * abs(p.lightness - q.lightness))
        + (0.3 + 0.6 * tanh(-4.2 + 0.028 * (p.lightness + q.lightness)))
    )


@lru_cache(maxsize=100_000)
def pair_harmony(one: str, other: str) -> float:
    """The mean of the two models, from about -1.3 to 1.5. Above 0, people find the pair harmonious."""
    return (ou_luo(one, other) + universal(one, other)) / 2


def harmony(neighbours: Iterable[tuple[str, str, float]]) -> float:
    """The weighted mean harmony of the pairs of colours that are seen side by side; 0 if there are none."""
    scored = [(pair_harmony(one, other), share) for one, other, share in neighbours]
    return sum(score * share for score, share in scored) / (sum(share for _, share in scored) or 1.0)


def palette_score(codes: Sequence[str]) -> float:
    """The harmony of a strip of equal swatches, in which each one meets the next."""
    return harmony((one, other, 1.0) for one, other in pairwise(codes))


def _hued(chroma: float) -> float:
    return 0.5 + 0.5 * tanh(-2 + 0.5 * chroma)


def _hue_difference(p: LCh, q: LCh) -> float:
    return 2 * sqrt(p.chroma * q.chroma) * abs(sin(radians(p.hue - q.hue) / 2))


def _hue_effect(colour: LCh) -> float:
    lightness, chroma, hue = colour
    liking = -0.08 - 0.14 * sin(radians(hue + 50)) - 0.07 * sin(radians(2 * hue + 90))
    y = (90 - hue) / 10
    return _hued(chroma) * (liking + (0.22 * lightness - 12.8) / 10 * exp(y - exp(y)))
