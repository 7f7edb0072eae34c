"""Notes and articles, as text, Markdown or PDF: their passages, their keywords and what they state."""

from collections.abc import Iterator, Sequence

from pyoxigraph import NamedNode, Triple

from roomwise import wording
from roomwise.kg.nodes import to_triples
from roomwise.kg.statements import DOCUMENT, Statement
from roomwise.models import relations
from roomwise.ontology import Ontology
from roomwise.ontology.triples import RW
from roomwise.readers.file import File
from roomwise.readers.sources.base import Destination, Imported
from roomwise.readers.sources.document import entities, extraction, passages, sorting

_STRUCTURED = r'\{|\[\s*[\[{"]|<\?xml|<home|```|[^\0]*\0'  # which the readers of rooms know better
_KEYWORDS_KEPT = 20


def matches(file: File, ontology: Ontology) -> bool:
    if passages.is_pdf(file) or file.suffix == ".pdf":
        return True
    prose = file.suffix in (".txt", *passages.MARKDOWN) and not file.begins(_STRUCTURED)
    return prose and sorting.is_document(file.text)


def read(file: File, destination: Destination) -> Imported:
    found, notes = passages.read(file)
    keywords = entities.keywords([passage.text for passage in found])
    stated = extraction.extract(found, keywords, destination.ontology, destination.encoder)
    facts = {(statement.subject.iri, statement.relation, statement.object.iri) for _, statement in stated}
    triples = _triples(destination, found, [*keywords][:_KEYWORDS_KEPT], stated)
    summary = f"{wording.counted(len(found), 'passage')}, {wording.counted(len(facts), 'fact')}"
    return Imported(DOCUMENT, list(dict.fromkeys(triples)), summary, notes)


def _triples(
    destination: Destination,
    found: Sequence[passages.Passage],
    keywords: list[str],
    stated: Sequence[tuple[int, Statement]],
) -> Iterator[Triple]:
    document = f"{destination.iri}:document"
    yield from to_triples(document, {"a": NamedNode(RW + "Document"), "label": destination.name, "keyword": keywords})
    for index, (text, unit, number) in enumerate(found):
        node = {"a": NamedNode(RW + "Passage"), "text": text, unit: number, "source": NamedNode(document)}
        yield from to_triples(f"{destination.iri}:passage:{index}", node)
    for index, (passage, statement) in enumerate(stated):
        iri = f"{destination.iri}:statement:{index}"
        yield from statement.triples(iri, f"{destination.iri}:passage:{passage}", relations.NAME)
