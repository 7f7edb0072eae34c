"""Prices and products, in and out of words."""

import re

from roomwise import quantities, units
from roomwise.kg.products import Product
from roomwise.readers import figures
from roomwise.units import Units

_CAPTION_CHARS = 80
_SIGNS = {"EUR": "€", "GBP": "£", "USD": "$", "$": "$", "¥": "¥"}
_LIMIT = re.compile(
    r"\b(?:under|below|less than|cheaper than|up to|at most|no more than|max(?:imum)?|spend|budget(?: is| of|:)?)\s+"
    r"(?:about |around |only )?(?P<amount>[$€£¥]?\s?\d+(?:[.,]\d+)*)(?P<thousands>k\b)?"
    r"(?:\s?[$€£]| (?:euro|dollar|pound)s?)?"
    r"|(?P<first>[$€£¥]\d+(?:[.,]\d+)*) (?:budget|to spend|max)\b",
    re.IGNORECASE,
)


def price_limit(text: str) -> tuple[float | None, str]:
    """The 200 of "a desk under £200", but not of "under 200 cm"; and the text without it."""
    measures = [q for q in quantities.find(text) if q.kind != "number"]
    for found in _LIMIT.finditer(text):
        if not any(q.start < found.end() and found.start() < q.end for q in measures):
            amount = figures.price(found["amount"] or found["first"])
            rest = text[: found.start()] + text[found.end() :]
            return amount and amount * (1000 if found["thousands"] else 1), rest
    return None, text


def described(product: Product, measures: Units) -> str:
    """Such as "LACK side table (55 × 55 × 45 cm, white, €9.99)"."""
    name, caption = product.label, product.description or ""
    what = re.split(r",\s*\d", caption)[0] if 0 < len(caption) <= _CAPTION_CHARS else product.category_name
    if what and (name.isupper() or " " not in name) and (product.category_name or what).lower() not in name.lower():
        name += f" {what[:1].lower()}{what[1:]}"  # a series' name doesn't say what the thing is
    sides = {"wide": product.width, "deep": product.depth, "high": product.height}
    known = {word: metres for word, metres in sides.items() if metres}
    exact = Units(measures.system, "cm" if measures.system == "metric" else "in")
    size = ", ".join(f"{exact.length(metres)} {word}" for word, metres in known.items())
    if len(known) == 3:
        size = exact.size(*known.values()).replace(f" {exact.exact} ×", " ×")
    details = ", ".join(filter(None, (size, product.color, _price(product))))
    return f"{name} ({details})" if details else name


def assumptions(products: list[Product]) -> list[str]:
    guessed = dict.fromkeys(product.source for product in products if product.size_basis)
    return [f"the unit or order of sizes in {name}" for name in guessed]


def _price(product: Product) -> str | None:
    if product.price is None:
        return None
    amount = units.number(product.price) if product.price.is_integer() else f"{product.price:,.2f}"
    if not product.currency:
        return f"price {amount}"
    return _SIGNS[product.currency] + amount if product.currency in _SIGNS else f"{amount} {product.currency}"
