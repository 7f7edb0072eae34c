"""Colours as people write them, as they would name them, and as numbers."""

import colorsys
import math
import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Colour, Material

GREY_CHROMA = 6.0  # below this CIELAB chroma, a colour reads as white, grey or black
CODE = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{3})\b", re.IGNORECASE)  # within a sentence

_HEX = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", re.IGNORECASE)


class Lab(NamedTuple):
    lightness: float
    a: float
    b: float


class LCh(NamedTuple):
    lightness: float
    chroma: float
    hue: float


class HSV(NamedTuple):
    hue: float  # degrees
    saturation: float
    value: float


class _Shift(NamedTuple):
    towards: float = 0.0  # the share of the way to white (+) or to black (-)
    chroma: float = 1.0  # a factor
    warmth: float = 0.0  # CIELAB units towards orange


_MODIFIERS = {
    word: shift
    for words, shift in {
        "pale pastel baby faint bleached whitewashed": _Shift(0.62, 0.45),
        "light lighter lightish blond blonde": _Shift(0.45, 0.7),
        "soft faded washed": _Shift(0.25, 0.65),
        "dusty dusky muted dull smoky greyish grayish": _Shift(0.0, 0.55),
        "dark darker darkish smoked": _Shift(-0.42, 0.85),
        "deep rich burnt": _Shift(-0.25, 1.05),
        "bright vivid vibrant bold strong hot neon electric": _Shift(0.08, 1.6),
        "warm": _Shift(warmth=5.0),
        "cool cold": _Shift(warmth=-5.0),
    }.items()
    for word in words.split()
}


def hex_of(text: str, ontology: Ontology) -> str | None:
    """The colour of a hex, a name such as "pale sage green", or a material such as "dark oak"."""
    return _literal(text) or _read(text.lower(), ontology)


def name_of(text: str, ontology: Ontology) -> str:
    """A plain name for a hex, such as "dark red". A colour that was given in words keeps them."""
    code = _literal(text)
    return _plain_name(code) if code else text


def families(text: str, ontology: Ontology) -> frozenset[str]:
    """The everyday words that someone could call this colour by."""
    code = hex_of(text, ontology)
    return _families(text, code, ontology) if code else frozenset()


def is_called(text: str, word: str, ontology: Ontology) -> bool:
    """Whether someone could call this colour by this word: navy is "blue", but not every blue is "navy"."""
    code, wanted = hex_of(text, ontology), hex_of(word, ontology)
    if not code or not wanted:
        return text.casefold() == word.casefold()
    asked = ontology.lexicon.lookup(word, Colour)
    if asked and asked.basic:
        return asked.id in _families(text, code, ontology)
    if re.search(rf"\b{re.escape(word)}\b", name_of(text, ontology), re.IGNORECASE):
        return True
    related = _families(text, code, ontology) & _families(word, wanted, ontology)
    return bool(related) and difference(code, wanted) < 13


@lru_cache(maxsize=100_000)
def lab(code: str) -> Lab:
    from coloraide import Color  # 70 ms to import, which a question without colours needn't pay

    return Lab(*Color(code).convert("lab-d65").coords())


def lch(code: str) -> LCh:
    lightness, a, b = lab(code)
    return LCh(lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360)


@lru_cache(maxsize=100_000)
def hsv(code: str) -> HSV:
    turn, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(code[1:])))
    return HSV(turn * 360, saturation, value)


def from_lab(lightness: float, a: float, b: float) -> str:
    """The nearest colour that a screen can show."""
    from coloraide import Color

    return Color("lab-d65", [lightness, a, b]).convert("srgb").to_string(hex=True)


def hue(code: str) -> float | None:
    """The angle on the HSV wheel. Whites, greys and blacks have none."""
    return hsv(code).hue if lch(code).chroma >= GREY_CHROMA else None


def reflectance(code: str) -> float:
    """The share of light that the colour gives back, 0 to 1: its light reflectance value (LRV) over 100."""
    lightness = lab(code).lightness
    return ((lightness + 16) / 116) ** 3 if lightness > 8 else lightness / 903.3


def difference(one: str, other: str) -> float:
    """CIE94 distance, made symmetric. About 2 is just noticeable, and past 15 the two get different names."""
    (l1, c1, h1), (l2, c2, h2) = lch(one), lch(other)
    chroma = math.sqrt(c1 * c2)
    across = 2 * chroma * math.sin(math.radians(h1 - h2) / 2)
    return math.hypot(l1 - l2, (c1 - c2) / (1 + 0.045 * chroma), across / (1 + 0.015 * chroma))


def _literal(text: str) -> str | None:
    match = _HEX.fullmatch(text.strip())
    return "#" + (match[1] or "".join(2 * digit for digit in match[2])).lower() if match else None


@lru_cache(maxsize=10_000)
def _read(text: str, ontology: Ontology) -> str | None:
    whole = ontology.lexicon.lookup(text, Colour)
    if whole and whole.decor:
        return whole.hex
    # The survey's "light green" is a screen's neon, so a modifier is applied to the furnishing shade instead.
    words = re.findall(r"[^\W_]+", text)
    shifts = [_MODIFIERS[word] for word in words if word in _MODIFIERS]
    code = _base(" ".join(word for word in words if word not in _MODIFIERS), ontology)
    if not code:
        return whole.hex if whole else None
    for towards, chroma, warmth in shifts + shifts[:1] * ("very" in words):
        lightness, a, b = lab(code)
        lightness += towards * (100 - lightness if towards > 0 else lightness)
        code = from_lab(lightness, a * chroma + 0.3 * warmth, b * chroma + warmth)
    return code


def _base(text: str, ontology: Ontology) -> str | None:
    """The first colour named, which beats a material's own: "white oak" is white."""
    mentions = ontology.lexicon.link(text, Colour, Material)
    colours = [mention.get(Colour) for mention in mentions]
    materials = [mention.get(Material) for mention in mentions]
    return next((term.hex for term in (*colours, *materials) if term and term.hex), None)


def _families(text: str, code: str, ontology: Ontology) -> frozenset[str]:
    named = [] if _literal(text) else [mention.get(Colour) for mention in ontology.lexicon.link(text, Colour)]
    return frozenset(family for colour in named if colour for family in colour.family) or basic_names(code)


def basic_name(code: str) -> str:
    """The one of the dozen everyday words that fits best."""
    return _basic(*lch(code)[:2], hsv(code).hue)


@lru_cache(maxsize=10_000)
def basic_names(code: str) -> frozenset[str]:
    """The everyday words that fit. Near a boundary people disagree, so a slightly different colour's word fits too."""
    lightness, chroma, _ = lch(code)
    nudges = product((-4, 4), (0.75, 1.1), (-5, 5))
    near = [_basic(lightness + up, chroma * factor, (hsv(code).hue + turn) % 360) for up, factor, turn in nudges]
    return frozenset([basic_name(code), *near])


def _basic(lightness: float, chroma: float, angle: float) -> str:
    """One of the dozen everyday words, from CIELAB lightness and chroma and the HSV hue."""
    if chroma < GREY_CHROMA or lightness < 5:
        return "black" if lightness < 19 else "white" if lightness > 90 else "grey"
    if angle >= 340 or angle < 14:
        if lightness > 62 or (lightness > 52 and (chroma < 40 or 300 < angle < 346)):
            return "pink"
        return "brown" if chroma < (30 if angle < 14 else 14) else "red"
    if angle < 42:
        if lightness > 66 and chroma < 30:
            return "pink" if angle < 20 else "beige"
        return "orange" if (chroma > 45 and lightness > 46) or (lightness > 74 and angle < 32) else "brown"
    if angle < 64:
        if lightness > 62:
            return "yellow" if chroma > 28 else "beige"
        return "brown" if angle < 53 else "green"
    if angle < 178:
        return "green"
    if angle < 252:
        return "blue"
    return "pink" if angle > 305 and lightness > 48 else "red" if angle > 330 and chroma > 30 else "purple"


@lru_cache(maxsize=10_000)
def _plain_name(code: str) -> str:
    (lightness, chroma, _), angle = lch(code), hsv(code).hue
    word = _basic(lightness, chroma, angle)
    if word in ("black", "white"):
        return "off-white" if word == "white" and chroma > 3 else word
    if word == "beige":
        return "cream" if lightness > 91 else word
    if word in ("brown", "green") and 40 <= angle < 75 and 25 < lightness < 62:
        return f"olive {word}"
    if word in ("green", "blue") and 165 <= angle < 192 and chroma > 15:
        return "turquoise" if lightness > 62 else "teal"
    dark, light = {"yellow": (72, 90), "orange": (52, 76), "pink": (52, 82), "brown": (30, 55)}.get(word, (36, 70))
    if lightness < dark or lightness > light:
        return f"{'dark' if lightness < dark else 'light'} {word}"
    return f"greyish {word}" if word != "grey" and chroma < 14 else word
