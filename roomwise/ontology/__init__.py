"""What Roomwise knows about interiors: Turtle, its SHACL shapes and one typed accessor."""

from roomwise.ontology.accessor import Ontology, shipped

__all__ = ["Ontology", "shipped"]
