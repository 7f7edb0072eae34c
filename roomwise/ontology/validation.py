"""Holds Turtle to the SHACL shapes."""

from collections.abc import Iterable
from itertools import chain

from pyoxigraph import RdfFormat, Triple, serialize

from roomwise.errors import BadInput
from roomwise.ontology.accessor import FOLDER, shipped_triples
from roomwise.ontology.triples import local_name


def validate(overlay: Iterable[Triple] = ()) -> None:
    """Raises BadInput for the first shape that the shipped Turtle plus the overlay breaks."""
    import pyshacl  # a second's import, which only adding knowledge should pay
    from rdflib import SH, Graph, URIRef

    data = Graph().parse(data=serialize(chain(shipped_triples(), overlay), format=RdfFormat.N_TRIPLES), format="nt")
    conforms, report, _ = pyshacl.validate(data, shacl_graph=Graph().parse(FOLDER / "shapes.ttl"), abort_on_first=True)
    if not conforms:
        result = next(report.objects(None, SH.result))
        node, path, value, message, test = (
            report.value(result, SH[name])
            for name in ("focusNode", "resultPath", "value", "resultMessage", "sourceConstraintComponent")
        )
        if isinstance(path, URIRef) and test == SH.MinCountConstraintComponent:
            message = f"it needs a {local_name(path)}"
        elif test == SH.ClassConstraintComponent:
            message = f"the ontology has no '{local_name(str(value))}' to be its {local_name(str(path))}"
        raise BadInput(f"'{local_name(str(node))}': {' '.join(str(message).split())}")
