"""Finds every number in a text, in any script, with what it measures."""

import re
import unicodedata
from typing import NamedTuple

from roomwise import quantities
from roomwise.units import METRES, System


class Figure(NamedTuple):
    """`value` is in the SI `unit`, which is named as in a Finding. A bare number has none."""

    value: float
    unit: str | None = None
    system: System | None = None
    written: str = ""


_UNITS = {"length": "m", "area": "m2", "lumens": "lm", "kelvin": "K", "number": None}
_METRE = r"(?:m[eèé]t(?:er[ns]?|res?|r[oi]s?)|метр\w*|米|メートル|미터)"
_SYMBOLS = {
    rf"(?:mill?[ií]|милли|毫|ミリ){_METRE}|мм": "mm",
    rf"(?:[cz]ent[ií]|санти|厘|センチ){_METRE}|см|センチ|公分|سم": "cm",
    rf"(?:quadrat|平方){_METRE}|{_METRE} (?:cuadrados?|carrés?|quadrados?|quadrati)": "m²",
    rf"{_METRE}|м|متر": "m",
}
# Units that `quantities` has no use for, each with its size and system.
_SUFFIXES: dict[str, tuple[str, float, System | None]] = {
    r"%|٪|per ?cent|prozent|por ciento|pour ?cent": ("share", 0.01, None),
    r"°|degrees?|grados?|degrés?|grad\b|度": ("deg", 1, None),
    r"m[³3]|cubic m\w*": ("m3", 1, "metric"),
    r"(?:cu|cubic) f(?:ee|oo)?t": ("m3", METRES["ft"] ** 3, "imperial"),
    r"lu?x\b": ("lx", 1, None),
    r"km\b|kilomet\w+": ("m", 1000, "metric"),
    r"miles?\b": ("m", 1609.344, "imperial"),
    r"(?:kg|lbs?|watts?|dollars?|euros?|pounds?|million|billion)\b|[€$£]": ("other", 1, None),
}
_NUMBER = r"\d+(?:\.\d+)?"
_PRONOUN = re.compile(
    r"\b(?:the|this|that|which|each|any|no|every|a|an|another)(?: \w+)? one\b(?![ -](?:m|cm|ft|foot|inch)\b)"
    r"|\bone(?= of\b| another\b| is\b|[.,;:?!])",
    re.IGNORECASE,
)
_STRAY_UNIT = re.compile(r"(?<![\w'’.])(?<!\b[IiEe][nm] )(?:mm|cm|m|m²|ft|inches|[mb]illions?)(?![\w'’])")
_LINKED = re.compile(r"\s*(?:[-–—×x]|[^\W\d]{1,4})\s*")  # "30–40 cm", "4 por 3 m"


def figures(text: str, decimal: str = ".") -> list[Figure]:
    """`decimal` settles whether 1,200 is about one or over a thousand. A unit after no number has the value NaN."""
    text, found = _plain(text, decimal), list[tuple[int, int, Figure]]()
    rest = text

    def take(start: int, end: int, value: float, unit: str | None, system: System | None = None) -> None:
        nonlocal rest
        found.append((start, end, Figure(value, unit, system, text[start:end])))
        rest = rest[:start] + "|" * (end - start) + rest[end:]

    for suffix, (unit, size, system) in _SUFFIXES.items():
        for match in re.finditer(rf"({_NUMBER}) ?(?:{suffix})", rest, re.IGNORECASE):
            take(*match.span(), float(match[1]) * size, unit, system)
    for match in re.finditer(rf"[€$£] ?({_NUMBER})", rest):
        take(*match.span(), float(match[1]), "other")
    for quantity in quantities.find(rest):
        has_unit = quantity.system or quantity.kind in ("lumens", "kelvin")
        for value in quantity.values:
            take(quantity.start, quantity.end, value, _UNITS[quantity.kind] if has_unit else None, quantity.system)
    for match in re.finditer(_NUMBER, rest):
        take(*match.span(), float(match[0]), None)
    for match in _STRAY_UNIT.finditer(rest):  # after a number word that isn't known here
        take(*match.span(), float("nan"), "m")
    found.sort(key=lambda each: each[0])
    return [_shared(text, each, after) for each, after in zip(found, [*found[1:], None], strict=False)]


def _shared(text: str, each: tuple[int, int, Figure], after: tuple[int, int, Figure] | None) -> Figure:
    """A bare number takes the unit of the one that it is paired with."""
    figure = each[2]
    if figure.unit or not after or not after[2].unit or not _LINKED.fullmatch(text, each[1], after[0]):
        return figure
    digits = re.match(_NUMBER, after[2].written)
    if not digits or not float(digits[0]):
        return figure
    return after[2]._replace(value=figure.value * after[2].value / float(digits[0]), written=figure.written)


def _plain(text: str, decimal: str) -> str:
    """With ASCII digits, decimal points, no thousands separators, and units as symbols."""
    text = "".join(map(_character, text))
    group = "," if decimal == "." else r"[. ]"
    text = re.sub(rf"(?<![\d.,])[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?!\d)", lambda m: re.sub(r"\D", "", m[0]), text)
    text = re.sub(r"(?<=\d)[,٫](?=\d)", ".", text)
    for spellings, symbol in _SYMBOLS.items():
        text = re.sub(rf"(?<![a-zа-я])(?:{spellings})(?![a-zа-я])", f" {symbol} ", text, flags=re.IGNORECASE)
    return _PRONOUN.sub("it", re.sub(" +", " ", text).replace("m ²", "m²"))


def _character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in "*`_٬":  # invisible, or Markdown, which could part a number from its unit
        return ""
    if category == "Zs":
        return " "
    if character in "²³" or "¼" <= character <= "¾" or "⅐" <= character <= "⅞":
        return character
    if category in ("Nd", "No", "Nl"):
        return f"{unicodedata.numeric(character):g}"
    return unicodedata.normalize("NFKC", character) if character >= "\u3300" else character
