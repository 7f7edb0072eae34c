"""Holds candidate statements to the SHACL shapes for each relation's domain and range."""

from collections.abc import Iterable

from roomwise.ontology.accessor import FOLDER
from roomwise.ontology.triples import RW

Signature = tuple[frozenset[str], str, frozenset[str]]  # the subject's classes, the relation, the object's classes


def allowed(signatures: Iterable[Signature]) -> set[Signature]:
    """The shapes look only at classes, so one triple stands for all that share a signature."""
    import pyshacl
    from rdflib import RDF, SH, Graph, URIRef

    graph, samples = Graph(), {URIRef(f"urn:sample:{n}"): signature for n, signature in enumerate(set(signatures))}
    for subject, (domain, relation, range) in samples.items():
        object = URIRef(f"{subject}:object")
        graph.add((subject, URIRef(RW + relation), object))
        for node, classes in ((subject, domain), (object, range)):
            graph.addN((node, RDF.type, URIRef(RW + name), graph) for name in classes)
    _, report, _ = pyshacl.validate(graph, shacl_graph=Graph().parse(FOLDER / "relation-shapes.ttl"))
    broken = set(report.objects(None, SH.focusNode))
    return {signature for subject, signature in samples.items() if subject not in broken}
