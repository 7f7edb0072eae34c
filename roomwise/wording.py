"""Small pieces of English grammar."""

from collections.abc import Iterable

import inflection


def listing(parts: Iterable[str], word: str = "and") -> str:
    *first, last = [*parts] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return (head + "s" if head.isupper() else inflection.pluralize(head)) + of + rest


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and plural(noun) == noun


def a(noun: str) -> str:
    if is_plural(noun) or ("'s " in noun[:12] and noun[0].isupper()):  # "Grandma's trunk"
        return noun
    return f"an {noun}" if noun[:1].lower() in "aeiou" and not noun.lower().startswith(("uni", "uti")) else f"a {noun}"


def counted(number: int, noun: str) -> str:
    return a(noun) if number == 1 else f"{number or 'no'} {plural(noun)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def be(noun: str) -> str:
    return "are" if is_plural(noun) else "is"


def rank(number: int) -> str:
    """What goes before a superlative: nothing for the first, "2nd " for the next."""
    return "" if number == 1 else f"{inflection.ordinalize(number)} "
