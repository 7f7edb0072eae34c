"""RDF terms as plain Python values, the same whichever store they come from."""

from collections.abc import Callable
from typing import Any

from pyoxigraph import Literal, NamedNode

from roomwise.ontology.triples import XSD

_INTEGERS = (
    *("integer", "long", "int", "short", "byte", "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
    *("positiveInteger", "nonPositiveInteger", "negativeInteger", "nonNegativeInteger"),
)
_PARSERS: dict[str, Callable[[str], Any]] = {
    **{XSD + name: int for name in _INTEGERS},
    **{XSD + name: float for name in ("double", "float", "decimal")},
    XSD + "boolean": {"true": True, "1": True, "false": False, "0": False}.__getitem__,
}


def plain(term: object) -> Any:
    """A number or boolean where the literal is one, else text. A blank node is `_:` and its label."""
    if isinstance(term, Literal):
        try:
            return _PARSERS.get(term.datatype.value, str)(term.value)
        except (KeyError, ValueError):
            return term.value
    if isinstance(term, NamedNode):
        return term.value
    return None if term is None else str(term)
