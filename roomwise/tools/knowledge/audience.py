"""Which rules are for particular people, such as wheelchair users, and so wait to be asked for."""

from functools import lru_cache

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Criterion, Quality


@lru_cache(maxsize=4)
def special(ontology: Ontology) -> dict[Criterion, list[Quality]]:
    """The criteria that only the qualities for particular people depend on, each with those qualities."""
    askers: dict[Criterion, list[Quality]] = {}
    for quality in ontology.qualities.values():
        for criterion in ontology.weights(quality):
            askers.setdefault(criterion, []).append(quality)
    return {c: found for c, found in askers.items() if not c.general and all(q.profile for q in found)}
