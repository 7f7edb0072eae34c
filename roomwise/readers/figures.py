"""Numbers, prices and units in a table's cells, whichever marks they use for decimals and thousands."""

import re
from collections.abc import Iterable

from roomwise import limits, quantities
from roomwise.units import METRES, LengthUnit

_NUMBER = re.compile(r"\d{1,3}(?:[ \xa0\u202f\u2009'’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])[.,]\d+")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1.234
_PLAIN = re.compile(r"[-+]?(?:0|[1-9]\d{0,14}|)(?:\.\d+)?")  # 007 is a code
_EXPONENT = re.compile(r"[-+]?\d+(?:[.,]\d+)?[eE][-+]\d\d?")  # without its sign, 12E4 is a code too
_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR", "US$": "USD", "C$": "CAD", "A$": "AUD", "R$": "BRL", "zł": "PLN"}
_SIGNS |= {"$": "$", "¥": "¥", "kr": "kr"}  # many currencies share each of these
_CODES = "aed aud brl cad chf cny czk dkk eur gbp hkd huf ils inr jpy krw mxn nok nzd pln ron sar sek sgd try usd zar"
CURRENCIES = {**{code: code.upper() for code in _CODES.split()}, **{s.lower(): code for s, code in _SIGNS.items()}}
CURRENCIES |= {"euro": "EUR", "euros": "EUR", "sr": "SAR", "dollars": "$", "pounds": "GBP"}
_CURRENCY = re.compile(
    "|".join(rf"(?<![^\W\d_]){re.escape(name)}(?![^\W\d_])" for name in sorted(CURRENCIES, key=len, reverse=True)),
    re.IGNORECASE,
)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The one that most of these cells' numbers use, where any can be read only one way."""
    marks = [mark for cell in cells for number in _NUMBER.findall(cell) if (mark := _own_mark(number))]
    return max(".,", key=marks.count) if marks else None


def is_ambiguous(cell: str) -> bool:
    return any(_EITHER.fullmatch(number) for number in _NUMBER.findall(cell))


def plain(cell: str, mark: str | None) -> str:
    """Rewrites its numbers like 1234.5. `mark` settles "1.234", which without one is over a thousand."""

    def rewritten(number: re.Match[str]) -> str:
        own = _own_mark(number[0]) or mark
        whole, point, part = number[0].rpartition(own) if own and own in number[0] else (number[0], "", "")
        groups = re.split(r"\D", whole)
        if len(groups) > 1 and (len(groups[-1]) != 3 or len(groups[0]) > 3):  # a date, a list or a code
            return number[0]
        return "".join(groups) + (point and ".") + part

    return _NUMBER.sub(rewritten, cell)


def number(cell: str, mark: str | None) -> float | None:
    """The cell's value, if it is one number and nothing else."""
    if _EXPONENT.fullmatch(cell):
        return float(cell.replace(",", "."))
    text = plain(cell, mark).replace("−", "-")
    return float(text) if _PLAIN.fullmatch(text) and text.strip("+-") else None


def currency(text: str) -> str | None:
    """Its ISO code, or its sign where that stands for several."""
    return CURRENCIES.get(found[0].lower()) if (found := _CURRENCY.search(text)) else None


def price(cell: str, mark: str | None = None) -> float | None:
    """The amount in "€1.299,00", "$1,299" or "49,-". Only a `mark` makes three decimals of "1.299"."""
    amount = re.sub(r"[.,:][-–]+$|^\.\s|\s\.$", "", _CURRENCY.sub("", cell).strip()).strip()
    value = number(amount, mark)
    return value if value is not None and value >= 0 else None


def words(heading: str) -> list[str]:
    """In lower case, with camelCase taken apart, and an inch mark as a word."""
    return re.findall(r"[^\W_]+|[\"″”]", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading).lower())


def unit(word: str) -> LengthUnit | None:
    """However it is spelt."""
    match quantities.find(f"1{word}") if not word[0].isdigit() else []:
        case [quantities.Quantity(kind="length", values=[metres], system=str(), end=end)] if end == len(word) + 1:
            return next((name for name, size in METRES.items() if size == metres), None)
    return None


def unit_in(text: str) -> LengthUnit | None:
    """The unit that a heading, a title or a cell of its own names. The last wins: "Width in cm"."""
    text = re.sub(r"\bin (?=[^\W\d])", "", " ".join(words(text[: limits.LABEL_CHARS])))
    return next(filter(None, map(unit, reversed(text.split()))), None)


def _own_mark(number: str) -> str | None:
    marks = [c for c in number if c in ".,"]
    if not marks or _EITHER.fullmatch(number):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else {".": ",", ",": "."}[marks[-1]]
