"""RDF in any common syntax: an export, a designer's own knowledge, or a plain graph."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode, Quad, RdfFormat, Triple, parse

from roomwise import limits, wording
from roomwise.errors import BadInput, TooLarge, within
from roomwise.kg import export, restoring
from roomwise.kg.library import KNOWLEDGE
from roomwise.ontology import Ontology
from roomwise.ontology.accessor import shipped_triples
from roomwise.ontology.triples import RDF, RW, local_name
from roomwise.ontology.validation import validate
from roomwise.readers.file import File
from roomwise.readers.sources.base import Destination, Imported

GRAPH = "graph"

_TYPE = NamedNode(RDF + "type")
# TriG reads Turtle and N-Triples as well.
_SUFFIXES = {
    **dict.fromkeys((".ttl", ".trig", ".nt", ".n3"), RdfFormat.TRIG),
    ".nq": RdfFormat.N_QUADS,
    **dict.fromkeys((".rdf", ".owl"), RdfFormat.RDF_XML),
    ".jsonld": RdfFormat.JSON_LD,
}
_BEGINNINGS = {
    r"(#.*\n\s*)*(@prefix|@base|PREFIX|BASE)\s+(\S*:\s*)?<": RdfFormat.TRIG,
    r"(?s)<[?!r].*xmlns:rdf\b": RdfFormat.RDF_XML,
    r'[\[\s]*\{\s*"@(context|graph|id)"': RdfFormat.JSON_LD,
}
_ABBREVIATION = re.compile(r"""<!ENTITY\s+[\w.-]+\s+(["'])([^&%<>"']{0,200})\1\s*>""")


def matches(file: File, ontology: Ontology) -> bool:
    if file.suffix == ".gz":
        return File(b"", file.stem).suffix in _SUFFIXES
    return file.suffix in _SUFFIXES or (file.suffix not in (".svg", ".md") and _syntax(file) is not None)


def read(file: File, destination: Destination) -> Imported:
    quads = list(islice(_parsed(file.gunzipped, destination.iri + "/"), limits.STATEMENTS + 1))
    if len(quads) > limits.STATEMENTS:
        raise TooLarge(f"there are more than {limits.STATEMENTS:,} statements in it")
    if export.is_export(quads):
        return _exported(quads)
    if not (triples := list(dict.fromkeys(quad.triple for quad in quads))):
        raise BadInput("there are no statements in it")
    _check_terms(triples)
    if any(map(_is_knowledge, triples)):
        validate([*destination.knowledge(), *triples])
        return Imported(KNOWLEDGE, triples, "added to the ontology")
    return Imported(GRAPH, triples, f"a graph of {wording.tally(len(triples), 'statement')}")


def read_export(path: Path) -> Imported | None:
    """An export on the disk is held to no size, so that every backup can be restored. None for any other file."""
    try:
        if not path.is_file():  # a pipe can be read only once
            return None
        with path.open("rb") as stream:
            start = File(stream.read(2**16), path.name)
        if not export.begins(start.gunzipped_head.data):
            return None
        file = File(path.read_bytes(), path.name)
    except (BadInput, OSError):  # which reading it as any other file will report
        return None
    with within(file.name):
        return _exported(_parsed(file.unpacked(max(limits.FILE_BYTES, limits.EXPORT_PACKING * len(file.data)))))


def _exported(quads: Iterable[Quad]) -> Imported:
    records = export.load(quads)
    for record in records:
        _check_terms(record.triples)
        restoring.check(record)
    return Imported(export.TYPE, (), "", records=records)


def _syntax(file: File) -> RdfFormat | None:
    """By how it begins, else by its name: .owl is often Turtle."""
    seen = (syntax for pattern, syntax in _BEGINNINGS.items() if file.begins(pattern))
    return next(seen, _SUFFIXES.get(file.suffix))


def _parsed(file: File, base: str | None = None) -> Iterator[Quad]:
    syntax = _syntax(file) or RdfFormat.TRIG
    if syntax == RdfFormat.JSON_LD:
        _check_contexts(file.json)
    elif syntax == RdfFormat.RDF_XML:
        _check_entities(file.text)
    # The text is UTF-8 by now, whatever its XML declaration says.
    text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", file.text) if syntax == RdfFormat.RDF_XML else file.text
    try:
        for quad in parse(text, format=syntax, base_iri=base, rename_blank_nodes=True):
            if isinstance(quad.object, Triple):  # neither JSON-LD nor a property graph could keep one
                raise BadInput("it has triple terms (RDF 1.2), which aren't read")
            yield quad
    except (SyntaxError, MemoryError, OSError) as error:
        name = "Turtle" if syntax == RdfFormat.TRIG and file.suffix != ".trig" else syntax.name
        raise BadInput(f"not valid {name}: {str(error)[:200]}") from None


def _check_contexts(data: Any) -> None:
    if isinstance(data, dict):
        context = data.get("@context")
        if "@import" in data or any(isinstance(c, str) for c in (context if isinstance(context, list) else [context])):
            raise BadInput("its @context is an address, and nothing is fetched; put the context in the file")
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            _check_contexts(part)


def _check_entities(text: str) -> None:
    """Ontology editors abbreviate namespaces with entities. Any other could expand without end, or name a file."""
    sizes = [len(value) for _, value in _ABBREVIATION.findall(text)]
    if len(sizes) != text.count("!ENTITY") or max(sizes, default=0) * text.count("&") > limits.FILE_BYTES:
        raise BadInput("the XML defines entities other than short abbreviations, and those aren't read")


def _check_terms(triples: Sequence[Triple]) -> None:
    for term in {triple.subject for triple in triples} | {triple.predicate for triple in triples}:
        if isinstance(term, NamedNode) and term.value.startswith(export.RESERVED):
            raise BadInput(f"<{term.value[:80]}> is reserved for the store's own use")


def _is_knowledge(triple: Triple) -> bool:
    """It declares a term of one of the ontology's classes, or speaks of one in the ontology's namespaces."""
    classes, namespaces = _vocabulary()
    if triple.predicate == _TYPE and triple.object in classes:
        return True
    return isinstance(triple.subject, NamedNode) and triple.subject.value.startswith(namespaces)


@cache
def _vocabulary() -> tuple[set[Any], tuple[str, ...]]:
    typed: list[Any] = [t for t in shipped_triples() if t.predicate == _TYPE and str(t.object).startswith("<" + RW)]
    terms = {t.subject.value for t in typed if isinstance(t.subject, NamedNode)}
    return {t.object for t in typed}, tuple({term.removesuffix(local_name(term)) for term in terms})
