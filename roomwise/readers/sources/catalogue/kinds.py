"""What a product is, and what it looks like, from the words that a shop uses for it."""

import re

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Colour, Kind, Material

_CAPTION_CHARS = 100  # a longer description is prose, which mentions other things too
_AFTER_HEAD = re.compile(r"[,(+]|\s[-–|]\s|\s(?:with|for|in|w|f)\b", re.IGNORECASE)
_PART = re.compile(
    r"\b(?:(?:slip)?cover|leg|knob|handle|hinge|bracket|section|module|armrest|backrest|insert|underframe|top|front"
    r"|door|drawer|rail|part|kit|protector|pad)s?$|^(?:under)?frame\b",
    re.IGNORECASE,
)


def captions(name: str, description: str | None) -> list[str]:
    return [name, description] if description and len(description) <= _CAPTION_CHARS else [name]


def _head(text: str) -> str:
    return re.sub(r"(?<=\bof )\d+ ", "", _AFTER_HEAD.split(text, maxsplit=1)[0].strip())


def is_part(ontology: Ontology, text: str) -> bool:
    if not _PART.search(head := _head(text)):
        return False
    whole = ontology.lexicon.link(head, Kind, typos=False)
    return not (whole and whole[-1].end == len(head) and len(whole[-1].text.split()) > 1)  # "chest of drawers"


def kind_of(ontology: Ontology, name: str, description: str | None, category: str | None) -> Kind | None:
    """A sofa's cover, leg or section is no sofa, whatever its category."""
    for text in captions(name, description):
        if is_part(ontology, text):
            return None
        if kind := ontology.kind_of(_head(text), False):
            return kind
    # "Sofas & armchairs" is what both have in common; "Furniture > Sofas" is the last.
    shelf = re.split(r"[>»]", category or "")[-1]
    found = [kind for part in re.split(r"[&,/]|\band\b", shelf) if (kind := ontology.kind_of(part.strip(), False))]
    shared = (id for id in (found[0].lineage if found else ()) if all(kind.is_a(id) for kind in found))
    return next((ontology.kinds[id] for id in shared if id != "thing"), None)


def looks(ontology: Ontology, name: str, description: str | None) -> tuple[str | None, str | None]:
    """The colour and the material in "Blue velvet sofa". The coffee of a coffee table is neither."""
    mentions = [m for text in captions(name, description) for m in ontology.lexicon.link(text, typos=False)]
    materials = [m.text for m in mentions if m.get(Material)]
    colours = [m.text for m in mentions if (c := m.get(Colour)) and (c.basic or c.decor) and not m.get(Material)]
    return next(iter(colours), None), next(iter(materials), None)
