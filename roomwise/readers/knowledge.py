"""A designer's own Turtle: rules, qualities, kinds and synonyms."""

from collections.abc import Iterable
from itertools import chain

from pyoxigraph import RdfFormat, Triple, parse

from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.ontology.validation import validate


def read_knowledge(data: bytes, known: Iterable[Triple]) -> tuple[list[Triple], Ontology]:
    """The file's triples, and the ontology that they make together with those already `known`."""
    try:
        quads = parse(data.decode("utf-8-sig"), format=RdfFormat.TURTLE, rename_blank_nodes=True)
        triples = [quad.triple for quad in quads]
    except (SyntaxError, UnicodeDecodeError) as error:
        raise BadInput(f"not valid Turtle: {' '.join(str(error).split())}") from None
    if not triples:
        raise BadInput("there are no statements in it")
    overlay = list(chain(known, triples))
    validate(overlay)
    return triples, Ontology(overlay)
