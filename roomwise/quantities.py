"""Finds counts, lengths, areas and light values in running text, however they are spelt."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from roomwise.units import METRES, System, system_of

QuantityKind = Literal["length", "area", "number", "lumens", "kelvin"]


def _spellings(**names: str) -> dict[str, str]:
    return {spelling: meaning for meaning, spellings in names.items() for spelling in spellings.split()}


def _metric(prefix: str) -> str:
    return " ".join(prefix + ending for ending in ("metre", "metres", "meter", "meters"))


# Drawings write "4 200 x 3 400 mm", but "2 600 mm cabinets" are two.
_SPACED = r"[1-9][^\S\n]\d{3}(?=(?:\s?[x×]\s?\d\s?\d{1,4}){0,2}\s?mm\b(?! (?:\w+ )?\w\w+[^s\W]s\b))"
_TOKEN = re.compile(
    _SPACED + r"|\d+/\d+|(?:\d+|(?<![\w.])(?=\.\d))(?:[.,]\d+)*|[¼-¾⅐-⅞²]|[^\W\d_¼-¾⅐-⅞²]+|['’′]{2}|\n|\S"
)
_METRES: dict[str, float] = {**{str(unit): size for unit, size in METRES.items()}, "yd": 0.9144}
_UNITS = _spellings(
    mm=f"mm {_metric('milli')}",
    cm=f"cm cms {_metric('centi')}",
    m=f"m mt mts mtr mtrs {_metric('')}",
    ft="ft foot feet ' ’ ′ ‘ ´",
    yd="yd yds yard yards",
    lumens="lm lumen lumens",
    kelvin="k kelvin kelvins",
    **{"in": "in ins inch inches \" ” “ ″ '' ’’ ′′"},
)
_AREAS = _spellings(m="sqm ㎡", ft="sqft sf")
_SMALLER = {"ft": ("in", 12), "m": ("cm", 100)}  # 5 ft 6, 1 m 80
_AXES = _spellings(
    width="wide width across broad",
    depth="deep depth",
    height="high height tall",
    length="long length",
    diagonal="diagonal diagonally",
)
_AXIS_NOUNS = {axis: axis for axis in _AXES.values()}
_INITIALS = {"w": "width", "d": "depth", "h": "height", "l": "length"}
_BEFORE_VALUE = {"of", "is", ":", "=", "about", "around", "roughly", "approx", "only", "just"}
_TIMES = {"x", "×", "*", "by"}
_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = dict(zip(f"{_ONES} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_GROUPS = {"couple": 2, "pair": 2, "trio": 3}
_PARTS = {"half": 1 / 2, "quarter": 1 / 4, "quarters": 1 / 4}
_NOT_INCHES = re.compile("the|an?|my|our|this|that|each|one|all|total|front|t?here|it|size|between")  # after "in"


@dataclass(frozen=True)
class Quantity:
    """`values` are in SI units. Where no unit was written, `system` is None and they are as typed."""

    start: int
    end: int
    kind: QuantityKind
    values: tuple[float, ...]
    system: System | None = None
    axes: tuple[str | None, ...] = (None,)  # for each value: width, depth, height, length or diagonal


class _Term(NamedTuple):
    """One number with its unit and axis. `after` is the index of the next token."""

    after: int
    value: float
    unit: str | None = None
    squared: bool = False
    axis: str | None = None


def find(text: str) -> list[Quantity]:
    """Every quantity in the text, in order. "4 x 3 m" and "2 m wide and 90 cm deep" are each one, with two values."""
    parser = _Parser(text)
    found, at = [], 0
    while at < len(parser.tokens):
        if terms := parser.chain(at):
            found.append(parser.quantity(at, terms))
        at = terms[-1].after if terms else at + 1
    return found


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))

    def word(self, at: int) -> str:
        return self.tokens[at][0].lower() if 0 <= at < len(self.tokens) else ""

    def touches(self, at: int) -> bool:
        """Whether no space comes before this token."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end() == self.tokens[at].start()

    def past(self, at: int, *words: str) -> int:
        """Steps over each of these words that comes, in this order."""
        for word in words:
            at += self.word(at) == word
        return at

    def quantity(self, at: int, terms: list[_Term]) -> Quantity:
        start, last = self.tokens[at].start(), terms[-1]
        unit = next((term.unit for term in reversed(terms) if term.unit), None)
        values = tuple(term.value * _METRES.get(term.unit or unit or "", 1.0) for term in terms)
        found = Quantity(start, self.tokens[last.after - 1].end(), "length", values, None, tuple(t.axis for t in terms))
        if unit in ("lumens", "kelvin"):
            return replace(found, kind="lumens" if unit == "lumens" else "kelvin")
        if not unit:
            return found if last.axis or len(terms) > 1 else replace(found, kind="number")
        found = replace(found, system=system_of(unit))
        if len(terms) == 1 and last.squared:
            return replace(found, kind="area", values=(values[0] * _METRES[unit],))
        if len(terms) == 1 and self.word(last.after) == "square" and not self.word(last.after + 1).isalpha():
            return replace(found, end=self.tokens[last.after].end(), values=values * 2, axes=(None, None))
        return found

    def chain(self, at: int) -> list[_Term]:
        """Terms joined by "x" or "by", or listed with an axis each."""
        terms: list[_Term] = []
        term = self.term(at)
        while term:
            terms.append(term)
            at = self.past(term.after, "-")
            if term.unit in ("lumens", "kelvin") or len(terms) == 3:
                break
            if self.word(at) in _TIMES:
                term = self.term(self.past(at + 1, "-") if self.word(at) == "by" and self.touches(at + 1) else at + 1)
            else:
                following = self.term(self.past(term.after, ",", "and"), listed=True) if term.axis else None
                term = following if following and following.axis not in (None, *(t.axis for t in terms)) else None
        return terms

    def term(self, at: int, listed: bool = False) -> _Term | None:
        axis = _AXIS_NOUNS.get(self.word(at)) or _INITIALS.get(self.word(at))
        if axis:
            at += 1
            while self.word(at) in _BEFORE_VALUE:
                at += 1
        if not (term := self.measure(at)):
            return None
        if axis:
            return term._replace(axis=axis)
        at = self.past(term.after, "-", "(", "in")
        word, following = self.word(at), self.word(at + 1)
        if word in _INITIALS and (term.unit or following in _TIMES or self.word(term.after - 2) in _TIMES):
            return term._replace(after=self.past(at + 1, ")"), axis=_INITIALS[word])
        # In "two tall lamps" the word describes the lamps; in "width 2 depth 1" it opens the next term.
        counts = (
            not (term.unit or listed) and term.value < 13 and following.isalpha() and following not in {"and", *_TIMES}
        )
        if word in _AXES and not counts and not (word in _AXIS_NOUNS and self.term(at)):
            return term._replace(after=self.past(at + 1, ")"), axis=_AXES[word])
        return term

    def measure(self, at: int) -> _Term | None:
        """A number and its unit, with what may trail it: "5 ft 6", "a metre and a half"."""
        word, line_start = self.word(at), self.word(at - 1) in ("", "\n")
        if word == "minus" or (word in ("-", "−") and self.touches(at + 1) and not self.touches(at)):
            positive = self.measure(at + 1) if self.word(at + 1)[:1].isalnum() and self.word(at + 1) != word else None
            is_bullet = line_start and positive and not positive.unit and self.word(positive.after) not in _TIMES
            return positive._replace(value=-positive.value) if positive and not is_bullet else None
        if not (number := self.number(at)):
            return None
        term = self.unit(number)
        if term.unit == "m" and re.fullmatch(r"\d,\d{3}", word):  # a decimal comma: no room is kilometres long
            term = term._replace(value=term.value / 1000) if not term.squared else term
        if term.unit in ("mm", "lumens", "kelvin") and re.fullmatch(r"[1-9]\.\d{3}", word):
            term = term._replace(value=term.value * 1000)
        if term.unit == "kelvin" and term.value < 500:  # "£2k"
            return number
        if not term.unit or term.squared:
            return term
        if self.word(term.after) == "and" and (part := self.fraction(term.after + 1)) and not self.unit(part).unit:
            return term._replace(after=part.after, value=term.value + part.value)
        return self.remainder(term) or term

    def remainder(self, term: _Term) -> _Term | None:
        if term.unit not in _SMALLER or term.value % 1:
            return None
        smaller, per = _SMALLER[term.unit]
        at = self.past(term.after, "-", "and")
        if self.word(at) in ("a", "an") or not (number := self.number(at)):
            return None
        rest = self.unit(number)
        following = self.word(rest.after)
        closes = self.touches(at) or not following.isalpha() or following in {*_TIMES, *_AXES, "and"}
        bare = not rest.unit and at == term.after and closes and (per == 12 or rest.value >= 10 or self.touches(at))
        if rest.value >= per or not (rest.unit == smaller or bare):
            return None
        tenths = bare and per == 100 and len(self.word(at)) == 1  # 2m4
        return term._replace(after=rest.after, value=term.value + rest.value / (10 if tenths else per))

    def unit(self, number: _Term) -> _Term:
        at = self.past(number.after, "-")
        squared = self.word(at) in ("sq", "square")
        at = self.past(at + 1, ".", "-") if squared else at
        word, following = self.word(at), self.word(at + 1)
        if word in _AREAS:
            return _Term(at + 1, number.value, _AREAS[word], True)
        if word.endswith("x") and word[:-1] in _UNITS and following[:1].isdigit():  # 4mx3m
            start, end = self.tokens[at].span()
            self.tokens[at : at + 1] = [
                *_TOKEN.finditer(self.text, start, end - 1),
                *_TOKEN.finditer(self.text, end - 1, end),
            ]
            word = word[:-1]
        is_mark, spelt = not word.isalpha(), self.word(at - 1).isalpha()
        if (
            word not in _UNITS
            or (word == "in" and not self.touches(at) and (_NOT_INCHES.fullmatch(following) or spelt))
            or (is_mark and (spelt or following == "s"))
            or (word == "foot" and spelt and following in ("stool", "stools", "rest", "board"))
        ):
            return number
        at += 1
        power = self.past(at, "^")
        if self.word(power) in ("²", "squared", "sq") or (
            word in ("m", "ft") and self.word(power) == "2" and self.touches(power)
        ):
            at, squared = power + 1, True
        elif (
            word in ("ft", "in")
            and self.word(at) == "."
            and not self.text[self.tokens[at].end() :].lstrip(" ")[:1].isupper()
        ):
            at += self.word(at + 1) not in ("", "\n")  # an abbreviation's full stop, in mid-sentence
        return _Term(at, number.value, _UNITS[word], squared)

    def fraction(self, at: int) -> _Term | None:
        word = self.word(at)
        if re.fullmatch(r"\d{1,2}/[1-9]\d?", word):
            above, below = word.split("/")
            return _Term(at + 1, int(above) / int(below))
        if len(word) == 1 and unicodedata.category(word) == "No" and unicodedata.numeric(word) < 1:
            return _Term(at + 1, unicodedata.numeric(word))
        above_bar = {"a": 1, "one": 1, "three": 3}.get(word)
        at = self.past(at + 1, "-") if above_bar else at
        return _Term(at + 1, (above_bar or 1) * _PARTS[self.word(at)]) if self.word(at) in _PARTS else None

    def number(self, at: int) -> _Term | None:
        if part := self.fraction(at):
            of_unit = part._replace(after=self.past(part.after, "of", "a", "an"))
            if self.word(of_unit.after) == "dozen":
                return _Term(of_unit.after + 1, 12 * part.value)
            return of_unit if self.unit(of_unit).unit else None if self.word(at).isalpha() else part
        if not (whole := self.digits(at) or self.spelt(at)):
            return None
        spelt_part = self.word(whole.after) in _PARTS
        if not spelt_part and (part := self.fraction(self.past(whole.after, "-", "and", "-"))):
            return _Term(part.after, whole.value + part.value)
        return whole

    def digits(self, at: int) -> _Term | None:
        word = self.word(at)
        if re.fullmatch(r"[1-9]\d{0,2}([,\s]\d{3})+(\.\d+)?", word):
            return _Term(at + 1, float(re.sub(r"[,\s]", "", word)))
        in_code = self.touches(at) and (self.word(at - 1) == "#" or self.word(at - 2) == "#")  # a hex colour
        if re.fullmatch(r"\d*[.,]?\d+", word) and not in_code:
            return _Term(at + 1, float(word.replace(",", ".")))
        return None

    def spelt(self, at: int) -> _Term | None:
        article = self.word(at) in ("a", "an")
        at += article
        if self.word(at) in _GROUPS and (article or self.word(at + 1) == "of"):
            return _Term(self.past(at + 1, "of"), _GROUPS[self.word(at)])
        if article and self.word(at) not in _SCALES:
            one = _Term(at, 1)
            return one if len(self.word(at)) > 3 and self.unit(one).unit in ("m", "cm", "ft", "in") else None
        total, group, room, end = 0, 0, 100, None  # `room`: the next word must be smaller, as in "twenty five"
        while True:
            word = self.word(at)
            if word in _WORDS and _WORDS[word] < room:
                group, room = group + _WORDS[word], 10 if _WORDS[word] >= 20 else 0
            elif word in _SCALES and (end or article) and group < 1000:
                group, room = (group or 1) * _SCALES[word], 100 * (word != "dozen")
                total, group = (total + group, 0) if word == "thousand" else (total, group)
            else:
                break
            end = at + 1
            at = self.past(end, "and" if room == 100 else "-")
        if end is None:
            return None
        decimals = ""
        while self.word(end) == "point" and _WORDS.get(self.word(end + 1 + len(decimals)), 10) < 10:
            decimals += str(_WORDS[self.word(end + 1 + len(decimals))])
        return _Term(end + len(decimals) + bool(decimals), float(f"{total + group}.{decimals}"))
