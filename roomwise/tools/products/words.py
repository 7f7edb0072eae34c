"""Prices and products in words."""

import re

from roomwise.kg.products import Product
from roomwise.units import Units

_CAPTION_CHARS = 80
_SIGNS = {"EUR": "€", "GBP": "£", "USD": "$", "$": "$", "¥": "¥"}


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
    price = (
        None if product.price is None else "price " * (not product.currency) + money(product.price, product.currency)
    )
    details = ", ".join(filter(None, (size, product.color, price)))
    return f"{name} ({details})" if details else name


def assumptions(products: list[Product]) -> list[str]:
    guessed = dict.fromkeys(product.source for product in products if product.size_basis)
    return [f"the unit or order of sizes in {name}" for name in guessed]


def money(price: float, currency: str | None) -> str:
    amount = f"{price:,.2f}".removesuffix(".00")
    return _SIGNS[currency] + amount if currency in _SIGNS else f"{amount} {currency or ''}".strip()
