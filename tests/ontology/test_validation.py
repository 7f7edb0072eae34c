from roomwise.ontology.validation import validate
from roomwise.tools import TOOLS
from roomwise.tools.measures import MEASURES


def test_the_shipped_turtle_fits_its_shapes_and_names_only_real_measures(ontology):
    validate()
    assert "check" in TOOLS
    assert {criterion.measure for criterion in ontology.criteria.values()} <= MEASURES.keys()
