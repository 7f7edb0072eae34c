"""What a word means, and how big a thing usually is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from roomwise import wording
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, key
from roomwise.ontology.terms import Colour, Kind, Material, Quality, RoomType, Style, Term
from roomwise.rooms import colour
from roomwise.tools.findings import Context, Finding, swatch
from roomwise.tools.knowledge.terms import Concept
from roomwise.tools.registry import Unanswerable, tool
from roomwise.units import Units

Dimension = Literal["size", "width", "depth", "length", "height"]

_SOURCE = "Roomwise's ontology, model-written"
_SENSES = (Style, Concept, Material, RoomType, Kind, Quality, Colour)  # the likeliest meaning of a word first
_REGIONS = {"american": "In the US, ", "european": "In continental Europe, "}
_ADJECTIVES = {"width": "wide", "depth": "deep", "length": "long", "height": "high"}


@lru_cache(maxsize=4)
def concepts(ontology: Ontology) -> Lexicon:
    return Lexicon((name, term) for term in ontology.terms(Concept).values() for name in (term.label, *term.synonyms))


@tool("knowledge")
def define(
    context: Context,
    terms: Annotated[list[str], Field(min_length=1, max_length=4, description="Give two to compare them.")],
    as_colour: Annotated[bool, Field(description="Take 'walnut' as a colour, and not as a wood.")] = False,
) -> Iterator[Finding]:
    """Explains a style, material, colour, kind of furniture, quality or design term, or what a type of room needs.
    It is general knowledge, and says nothing of the user's room."""
    ontology = context.scene.ontology
    meanings = {name: _meaning(ontology, name) for name in terms}
    if len(terms) > 1 and len(set(meanings.values())) == 1 and (same := meanings[terms[0]]):
        yield _cited(same, f"I treat {wording.listing(terms)} as the same thing.")
    for name, term in meanings.items():
        if (as_colour or isinstance(term, Colour)) and (code := colour.hex_of(name, ontology)):
            yield _colour(ontology, name, code)
        elif term:
            yield _explained(context, name, term)
        else:
            yield Finding(text=f"I have no definition of '{name}'.", missing=f"what '{name}' means", source=_SOURCE)


@tool("knowledge")
def typical_size(
    context: Context,
    kind: Annotated[str, Field(description="Such as 'desk' or 'queen bed'.")],
    dimension: Dimension = "size",
) -> Iterator[Finding]:
    """The usual size of a kind of furniture. It is not a measurement of anything in the user's room."""
    ontology = context.scene.ontology
    found = ontology.kind_of(kind)
    if not found or not _sizes(found, dimension):
        raise Unanswerable(f"I know no typical {dimension} for {wording.a(kind)}.", f"a typical {dimension}")
    # A size's name differs by country: an American king is far wider than a British one.
    abroad = {where: k for word, where in _REGIONS.items() if (k := ontology.kind_called(f"{word} {found.label}"))}
    units = context.units
    for where, each in ({"In the UK, " * bool(abroad): found} | abroad).items():
        sizes = _sizes(each, dimension)
        values = list(sizes.values())
        mattress = _is_mattress(each) and dimension != "height"
        say = replace(units, exact="in") if mattress and units == Units("imperial") else units
        said = wording.listing(f"{say.length(size)} {_ADJECTIVES[name]}" for name, size in sizes.items())
        verb = "takes a mattress that is" if mattress else f"{wording.be(found.label)} typically"
        label = re.sub("|".join(_REGIONS), lambda word: word[0].title(), found.label)
        text = f"{where}{wording.a(label)} {verb} {said}."
        finding = _cited(each, wording.capital(text), sourced=dimension != "height")
        yield finding.model_copy(update={"value": values if len(values) > 1 else values[0], "unit": "m"})


def _is_mattress(kind: Kind) -> bool:
    return kind.is_a("bed") and kind.source is not None


def _sizes(kind: Kind, dimension: Dimension) -> dict[str, float]:
    flat = kind.mount == "flat"
    sizes = {"width": kind.width, "depth": kind.depth, "height": kind.height}
    if dimension == "length" or flat or kind.is_a("bed", "cot", "mattress", "bath"):
        short, long = sorted((kind.width or 0, kind.depth or 0))
        sizes = {"width": short, "length": long, "height": kind.height}
        dimension = "length" if dimension == "depth" else dimension
    if dimension == "size" and (flat or _is_mattress(kind)):
        del sizes["height"]
    return {name: size for name, size in sizes.items() if size and dimension in (name, "size")}


def _meaning(ontology: Ontology, name: str) -> Term | None:
    lexicons = (concepts(ontology), ontology.lexicon)
    return next((term for sense in _SENSES for lexicon in lexicons if (term := lexicon.lookup(name, sense))), None)


def _cited(term: Term, text: str, sourced: bool = True) -> Finding:
    source = term.source if sourced else None
    return Finding(text=text, source=source.label if source else _SOURCE, source_url=source.url if source else None)


def _colour(ontology: Ontology, name: str, code: str) -> Finding:
    shade = colour.name_of(code, ontology)
    what = "about" if key(shade) in key(name) else f"a shade of {shade}, about"
    text = (
        f"{wording.capital(name)} is {what} {code}, and reflects roughly {colour.reflectance(code):.0%} of the light."
    )
    return Finding(text=text, value=code, palette=[swatch(code, name, name)], source=_SOURCE)


def _explained(context: Context, name: str, term: Term) -> Finding:
    ontology = context.scene.ontology
    parts, palette = [term.definition], []
    match term:
        case Style():
            shades = [ontology.colours[id] for id in term.colour]
            palette = [swatch(shade.hex, shade.label, term.label) for shade in shades]
            parts.append(f"Typical colours: {wording.listing(shade.label for shade in shades)}." if shades else None)
        case Quality():
            weights = ontology.weights(term)
            topics = list(dict.fromkeys(c.topic for c in sorted(weights, key=lambda c: -weights[c])))
            opposite = key(name) in map(key, term.antonyms)
            opening = f"{wording.capital(name)} is the opposite of {term.label}" if opposite else term.label
            meaning = f": {term.definition[0].lower()}{term.definition[1:]}" if term.definition else "."
            parts = [wording.capital(opening) + meaning, f"I judge it mainly by {wording.listing(topics[:5])}."]
        case RoomType():
            needs, usual = (_things(ontology, ids) for ids in (term.essential, term.usual))
            has = [f"needs {needs}"] * bool(needs) + [f"usually has {usual}"] * bool(usual)
            parts.append(wording.capital(f"{wording.a(term.label)} {', and '.join(has) or 'has no set furniture'}."))
        case Material() if not term.definition:
            family = [ontology.materials[id].label for id in term.parents]
            what = f"a kind of {family[0]}" if family else "a natural material" if term.natural else "a material"
            parts = [wording.capital(f"{term.label} {wording.be(term.label)} {what}.")]
        case Kind():
            parts = [term.definition or _placed(ontology, name, term)]
            if sizes := _sizes(term, "size"):
                parts.append(f"A typical one is {context.units.size(*sizes.values())} ({' × '.join(sizes)}).")
    if isinstance(term, Material) and term.goes_with:
        parts.append(f"Good partners: {wording.listing(ontology.materials[id].label for id in term.goes_with)}.")
    if isinstance(term, Kind | Material) and key(name) not in key(parts[0] or "") and key(name) != key(term.label):
        parts.insert(0, f"I take '{name}' to mean {term.label}.")
    finding = _cited(term, " ".join(filter(None, parts)))
    finding.palette = palette
    return finding


def _things(ontology: Ontology, ids: tuple[str, ...]) -> str:
    labels = [ontology.kinds[id].label for id in ids]
    sized = [ontology.kinds[id].width or ontology.kinds[id].is_a("seating", "table", "lamp") for id in ids]
    return wording.listing(wording.a(label) if one else label for label, one in zip(labels, sized, strict=True))


def _placed(ontology: Ontology, name: str, kind: Kind) -> str:
    """For a kind with no definition: its place in the tree."""
    family = ontology.kinds[kind.parents[0]].label if kind.parents else "thing in a room"
    others = [other for other in kind.synonyms if key(other) != key(name)][:2]
    also = f", also called {wording.listing(others, 'or')}" if others else ""
    return wording.capital(f"{wording.a(kind.label)} {wording.be(kind.label)} a kind of {family}{also}.")
