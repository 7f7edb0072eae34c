"""A designer's own Turtle: rules, qualities, kinds and synonyms."""

from pyoxigraph import RdfFormat, parse

from roomwise.errors import BadInput
from roomwise.kg.library import KNOWLEDGE
from roomwise.ontology import Ontology
from roomwise.ontology.validation import validate
from roomwise.readers.file import File
from roomwise.readers.sources.base import Destination, Imported


def matches(file: File, ontology: Ontology) -> bool:
    return file.suffix == ".ttl"


def read(file: File, destination: Destination) -> Imported:
    try:
        quads = parse(file.text, format=RdfFormat.TURTLE, rename_blank_nodes=True)
        triples = [quad.triple for quad in quads]
    except SyntaxError as error:
        raise BadInput(f"not valid Turtle: {' '.join(str(error).split())}") from None
    if not triples:
        raise BadInput("there are no statements in it")
    validate([*destination.knowledge(), *triples])
    return Imported(KNOWLEDGE, triples, "added to the ontology")
