"""What a class or predicate is called in the property graph. Each name is letters, digits and underscores."""

import re
from functools import lru_cache

import inflection

from roomwise.ontology.triples import BOT, RW, local_name

NODE = "Roomwise"  # the label of every node that stands for an IRI

_RENAMED = {BOT + "Space": "Room", BOT + "Element": "Element", BOT + "containsElement": "CONTAINS"}
# Our queries start from these, so no kind, room type or outside class may be taken for one.
_OWN = re.compile(
    rf"{NODE}.*|Room|Element|Product|Chat|Turn|Source|Document|Passage|Entity|Statement|Kind|RoomType|Material|Style"
)
_NAME_CHARS = 100


@lru_cache(maxsize=4096)
def label(iri: str) -> str:
    name = "".join(word[:1].upper() + word[1:] for word in _word(iri).split("_")) or "Unnamed"
    clashes = _OWN.fullmatch(name) and (name.startswith(NODE) or not iri.startswith(RW))
    return _RENAMED.get(iri) or ("Other" + name if clashes else name)


@lru_cache(maxsize=4096)
def property(iri: str) -> str:
    return "iri_" if (name := _word(iri)) == "iri" else name


@lru_cache(maxsize=4096)
def relationship(iri: str) -> str:
    return _RENAMED.get(iri) or inflection.underscore(_word(iri)).upper()


def _word(iri: str) -> str:
    name = re.sub(r"\W+", "_", local_name(iri.rstrip("/#:")))[:_NAME_CHARS] or "unnamed"
    return "_" + name if name[0].isdigit() else name
