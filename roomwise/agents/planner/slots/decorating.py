"""Slots for choosing a colour or working towards a style."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan
from roomwise.agents.planner.slots.base import builds, step
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon
from roomwise.ontology.terms import Colour, Material, Quality, RoomType, Style
from roomwise.rooms import colour
from roomwise.tools.decorating.brief import Given
from roomwise.tools.decorating.lore import Mood, Use
from roomwise.tools.decorating.roles import wished_styles

_COLOUR_WORD = re.compile(r"\b(colou?r|shade|paint|repaint|recolou?r|palette|hue|tone|match|go(es)?\b.*\bwith)", re.I)
_WHOLE = re.compile(r"\b(palette|scheme|combo|combination)s?\b", re.I)
_BESIDE = re.compile(
    r"\b(with|match(es|ing)?|suits?|complements?|against|beside|next to|around|over|behind|under|have|got)\b", re.I
)
_FRESH = re.compile(r"[,.;:?!]|\b(what|which|paint|need|want|new|should)\b", re.I)
_ASKS = re.compile(r"\b(what|which)\b(?! (do you|about))|\b(suggest|recommend|ideas?\b(?<!good idea)|shade of)", re.I)
_SUPPOSES = re.compile(r"\b(how about|what about|thinking (of|about)|think of|thoughts on)\b", re.I)
_COPULA = re.compile(r"\s*(is|are|['’]s|in|painted)\s+(an?\s+)?", re.I)
_JOINED = re.compile(r"\s*(,|and|&|/|or|vs\.?|versus)\s*(an?\s+)?", re.I)
_REFUSED = re.compile(
    r"\b(replace|instead of|not|no|less|too|hate|rid of|other than|anything but)\s+(\w+\s+){0,2}$", re.I
)
_IN_A_LIST = re.compile(r"\bcolou?rs, \w+(,| and| etc)|\w, colou?rs?(,| and)", re.I)  # it is no one thing's colour
_TO_BE = re.compile(r" be\b", re.I)  # marks an unknown noun as the thing: "what colour should the harp be?"
_TONED = re.compile(r"\b(dark|light|pale)\s+$", re.I)
_SORTS = ("wood", "metal", "fabric", "stone")
_NEAR = 12  # characters between a colour and its noun: "brown old sofa"


@dataclass
class _Span:
    start: int
    end: int
    name: str
    owner: "_Span | None" = None  # of a colour


@lru_cache(maxsize=8)
def _words(ontology: Ontology) -> Lexicon:
    """Kept out of the main lexicon, where "small" and "one wall" mean other things."""
    moods = [(word, mood) for mood in ontology.terms(Mood).values() for word in mood.synonyms]
    moods += [(m.label, m) for m in ontology.terms(Mood).values() if not m.quality]
    uses = [(w, use) for use in ontology.terms(Use).values() if use.synonyms for w in (use.label, *use.synonyms)]
    return Lexicon([*moods, *uses])


def _colours(parse: Parse) -> list[_Span]:
    """Colours and coloured materials, each with its modifiers: "pale sage green", "brown leather"."""
    text, spans = parse.text, list[_Span]()
    for mention in parse.mentions:
        material = mention.get(Material)
        is_noun = any(p.head is mention for p in parse.phrases) and not mention.get(Colour)
        if is_noun or not (mention.get(Colour) or (material and material.hex)):
            continue
        if spans and not text[spans[-1].end : mention.start].strip(" -"):
            spans[-1].end = mention.end
            continue
        start, before = mention.start, re.search(r"(\w+)[ -]$", text[: mention.start])
        if before and colour.hex_of(f"{before[1]} red", parse.ontology) != colour.hex_of("red", parse.ontology):
            start = before.start()
        spans.append(_Span(start, mention.end, ""))
    spans += [_Span(*match.span(), "") for match in colour.CODE.finditer(text)]
    return sorted((_Span(s.start, s.end, text[s.start : s.end].lower()) for s in spans), key=lambda s: s.start)


def _nouns(parse: Parse, colours: list[_Span]) -> list[_Span]:
    links = _words(parse.ontology).link(parse.text, Use, typos=False)
    nouns = [_Span(m.start, m.end, m.terms[0].label) for m in links]
    for phrase in parse.phrases:
        head = phrase.head
        taken = any(s.start <= head.start < s.end for s in (*nouns, *colours))
        name = phrase.which.name or ("furniture" if "furniture" in head.text.lower() else "")
        vague = head.text.lower() in ("light", "painting") and not re.search(
            r"\b(the|a|my) $", parse.text[: head.start]
        )
        is_thing = phrase.known or _TO_BE.match(parse.text, head.end)
        if is_thing and name and not taken and not vague:
            nouns.append(_Span(head.start, head.end, "paint" if head.text.lower() == "paint" else name))
    return sorted(nouns, key=lambda noun: noun.start)


def _attach(text: str, colours: list[_Span], nouns: list[_Span]) -> None:
    for index, span in reversed(list(enumerate(colours))):
        after = next((n for n in nouns if n.start >= span.end), None)
        before = next((n for n in reversed(nouns) if n.end <= span.start), None)
        following = colours[index + 1] if index + 1 < len(colours) else None
        gap = text[span.end : after.start] if after else ""
        if following and _JOINED.fullmatch(text, span.end, following.start):
            span.owner = following.owner
        elif after and len(gap) < _NEAR and re.fullmatch(r" (?!for|in|on|to|go|is|as|and|with|or )(\w+ )?", gap):
            span.owner = after
        if not span.owner and before and _COPULA.fullmatch(text, before.end, span.start):
            span.owner = before
    for noun in nouns:  # "dark furniture"
        if noun.name in ("furniture", "floor") and (tone := _TONED.search(text[: noun.start])):
            colours.append(_Span(tone.start(), noun.start, f"{tone[1].lower()} wood", noun))


def _is_beside(text: str, span: _Span) -> bool:
    """Whether it follows "goes with" or the like, within the same clause."""
    marks = [
        m for m in _BESIDE.finditer(text[: span.start]) if not re.search(r"\b(help|go bold) $", text[: m.start()], re.I)
    ]
    return bool(marks) and not _FRESH.search(text, marks[-1].end(), span.start)


def _setting(parse: Parse) -> dict[str, Any]:
    moods = [m.terms[0].id for m in _words(parse.ontology).link(parse.text, Mood, typos=False)]
    return {
        "moods": list(dict.fromkeys([*moods, *(quality.id for quality in parse.terms(Quality))])),
        "style": next((style.id for style in parse.terms(Style)), None),
        "room_type": next((kind.id for kind in parse.terms(RoomType)), None),
    }


def _given(noun: _Span | None, shade: _Span | None) -> Given:
    name = noun.name if noun else ""
    return Given(thing="wall" if name in ("room", "paint") else name, colour=shade and shade.name)


@builds("pick-colour")
def _pick_colour(parse: Parse) -> Plan | None:
    text, colours = parse.text, _colours(parse)
    nouns = _nouns(parse, colours)
    if materials := _materials(parse):
        return materials
    if not (colours or _COLOUR_WORD.search(text) or parse.terms(Material)):
        return None
    if not colours and _IN_A_LIST.search(text):
        return step("suggest_palette", **_setting(parse))
    _attach(text, colours, nouns)
    colours = [span for span in colours if not _REFUSED.search(text[: span.start])]
    owners = [span.owner for span in colours]
    things = [noun for noun in nouns if noun.name not in ("room", "paint")]
    bare = [noun for noun in things if noun not in owners]
    target = next((noun.name for noun in bare if not _is_beside(text, noun)), None)
    target = target or ("wall" if re.search(r"\b(re)?paint", text, re.I) else None)
    mine = [span for span in colours if not _is_beside(text, span)]
    loose = [span for span in mine if not span.owner or span.owner.name == "paint"]
    is_choice = (parse.has("or") or "between" in text.lower()) and len(mine) > 1
    is_verdict = bool(_SUPPOSES.search(text)) or (parse.opens_with_verb and not _ASKS.search(text))
    ideas = (loose or mine) if is_choice else (loose or mine or colours)[:1] if is_verdict else []
    # "Which blue?" narrows the field, but "what goes with blue?" and "blue, what else?" don't.
    sought = re.compile(r"\b(shade of|what|which|best|right|good|nice|perfect|need|want|recommend|an?)\s+$", re.I)
    family = next((s for s in mine if not ideas and sought.search(text[: s.start]) and _is_open(s, target)), None)
    if owner := next((span.owner for span in (*ideas, family) if span and span.owner), None):
        target = _given(owner, None).thing
    beside = [_given(span.owner, span) for span in colours if span not in ideas and span is not family]
    beside += [_given(noun, None) for noun in bare if noun.name != target and noun.name != "furniture"]
    arguments = {"beside": beside[:6], **_setting(parse)}
    if ideas:
        return step("weigh_colours", colours=[span.name for span in ideas[:6]], thing=target, **arguments)
    if _WHOLE.search(text) or not (target or beside or family or "accent" in text.lower()):
        arguments["beside"] = [*beside[:6], *([_given(None, family)] if family else [])]
        return step("suggest_palette", **arguments)
    field = family.name if family else None
    material = parse.ontology.material_of(field)
    if material and not parse.ontology.lexicon.link(field or "", Colour):  # "a hardwood floor" is any wood
        field = material.lineage[-1]
    elif field:
        target = target or "wall"
    return step("pick_colour", thing=target, family=field, **arguments)


def _is_open(span: _Span, target: str | None) -> bool:
    """A "blue rug" is what is sought, unless something else is."""
    return not span.owner or span.owner.name == "paint" or (not target and span.owner.name != "room")


def _materials(parse: Parse) -> Plan | None:
    """Woods are matched by their colour; other materials by convention."""
    asked = re.search(r"\b(?:what|which)\s+(?:other\s+)?(material|texture|metal|fabric|stone)s?\b", parse.text, re.I)
    given = [m for mention in parse.mentions if (m := mention.get(Material)) and asked and mention.start >= asked.end()]
    if not asked or not given:
        return None
    return step(
        "pair_materials", material=given[0].label, family=asked[1].lower() if asked[1].lower() in _SORTS else None
    )


@builds("restyle")
def _restyle(parse: Parse) -> Plan | None:
    """Of several styles, the last is the aim: "from farmhouse to japandi"."""
    if not (styles := wished_styles(parse.text, parse.ontology)):
        return None
    whether = parse.opens_with_verb and not re.search(r"\b(can|could|make|made|help)\b", parse.text, re.I)
    return step("restyle", style=styles[-1].id, whether=whether, room_type=_setting(parse)["room_type"])
