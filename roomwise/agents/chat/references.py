"""Rewrites a follow-up as a question that stands on its own."""

import re
from collections.abc import Sequence

from roomwise import wording
from roomwise.agents.planner import Planner
from roomwise.agents.planner.parse import Parse
from roomwise.ontology.lexicon import Mention, stem
from roomwise.ontology.terms import Colour, Material, Quality, Style
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import select

_PRONOUN = re.compile(
    r"\b(it|its|them|they|their|that one|this one|those|these|that(?=\W*$|\s+(?:from|to|be|go|fit)\b))\b(?!['’])", re.I
)
_OPENING = re.compile(r"^\W*((and|ok|okay|now|so|then|what about|how about|same for|same question for)\b\W*)*", re.I)
_OF_THE_ROOM = ("judge", "advise", "scheme", "identify", "restyle", "rooms", "off-topic", "how-to", "define", "seats")
_PAIRED = ("distance", "compare", "match", "nearest", "relation", "direction")

Span = tuple[int, int]


def phrase_for(topic: Sequence[str], scene: Scene) -> str:
    """Words that the parser will link back to these things. A topic that is no id is already such words."""
    things = [scene.things[id] for id in topic if id in scene.things]
    if not things:
        return topic[0] if topic else ""
    name = things[0].name
    if len(things) > 1:
        return wording.listing(
            f"the {wording.plural(name) if sum(t.name == name for t in things) > 1 else name}"
            for name in dict.fromkeys(t.name for t in things)
        )
    return f"the {name}" if refer(scene, things[0]) == f"the {name}" and things[0].kind else f"the {things[0].id}"


def without_pronouns(text: str, topic: str, planner: Planner, scene: Scene) -> str:
    """A pronoun is the room unless the question is of the sort that is asked about a thing."""
    parse = planner.parser.parse(text, scene)
    pronoun = _PRONOUN.search(parse.text, parse.core[0])
    if not pronoun:
        return text
    earlier = [p for p in parse.nouns if p.is_object and p.end <= pronoun.start()]
    named = [p for p in earlier if {"the", "my", "our"} & set(parse.words_before(p.start, 1))]
    if any(p.start >= parse.core[0] for p in named):  # "does the desk have a lamp on it?"
        return text
    lead_in = [p for p in earlier if p.start < parse.core[0]]
    topic = f"the {parse.text[lead_in[0].start : lead_in[0].end]}" if lead_in else topic
    if not topic:
        return text
    said = topic + "'s" * (pronoun[0].lower() in ("its", "their"))
    filled = parse.text[: pronoun.start()] + said + parse.text[pronoun.end() :]
    intents = {planner.intents(parse)[0][0], planner.intents(planner.parser.parse(filled, scene))[0][0]}
    later = [p for p in parse.nouns if p.start >= pronoun.end()]
    placing = intents == {"advise"} and parse.text[parse.core[0] :].lower().startswith("where")
    if (intents.intersection(_OF_THE_ROOM) and not placing and not intents.intersection(_PAIRED)) or (
        len(later) > 1 and intents & {"distance"}
    ):
        return text
    if (
        intents & {"what-if", "fit", "exists", "count"}
        and later
        and parse.words_before(pronoun.start(), 1)[:1] in (["would"], ["will"], ["does"], ["is"])
    ):
        return filled if "fit" in intents else text  # "would it help to add a rug?"
    return filled


def expanded(fragment: str, last: str, topic: str, planner: Planner, scene: Scene) -> str:
    """The last question, with the fragment in place of the part of it that is of the same sort."""
    new = planner.parser.parse(_OPENING.sub("", fragment).strip(" ?.!"), scene)
    old = planner.parser.parse(last, scene)
    words = set(new.text.lower().split())
    if "other" in words and not new.nouns and (other := _other(topic, old, planner, scene)):
        new = planner.parser.parse(other, scene)
    swaps: list[tuple[Span, str]] = []
    if new.nouns and old.nouns:
        swaps.append(_noun_swap(new, old))
    for spans in (_numbers, _qualities, _looks, _attributes):
        if (ours := spans(new)) and (theirs := spans(old)):
            swaps.append((theirs[0], new.text[slice(*ours[0])]))
    if new.cues("unit") and not new.numbers and not new.nouns and not swaps:
        asked = [
            mention for mention, _ in old.cues("unit") if not any(q.start <= mention.start < q.end for q in old.numbers)
        ]
        bare = old.text[: asked[0].start].removesuffix("in ") if asked else old.text.rstrip("?. ")
        return f"{bare.strip()} in {' '.join(mention.text for mention, _ in new.cues('unit'))}?"
    if swaps:
        text, done = "", 0
        for (start, end), replacement in sorted(swaps):
            if start >= done:
                text, done = text + old.text[done:start] + replacement, end
        return text + old.text[done:]
    if _qualities(new):
        return f"Is the room {new.text}?"
    if new.nouns or new.numbers:
        joiner = "" if new.cues("relation") or new.numbers else "with "
        return f"{old.text.rstrip('?. ')} {joiner}{new.text}?"
    return f"What is the {re.sub(r'^(the|its|their) ', '', new.text)} of {topic or 'the room'}?"


def _noun_swap(new: Parse, old: Parse) -> tuple[Span, str]:
    """A fragment that opens with "to" or "under" names the far end; any other, the subject."""
    first, last = new.nouns[0], new.nouns[-1]
    opener = new.words_before(first.start, 9)[:1]
    places = [m for m, _ in new.cues("relation") if m.end <= first.start]
    if places and (before := [m for m, _ in old.cues("relation") if m.end <= old.nouns[-1].start]):
        return (before[-1].start, old.nouns[-1].end), new.text[places[0].start : last.end]
    if places:
        end = len(old.text.rstrip("?. "))
        return (end, end), f" {new.text[places[0].start :]}"
    asked = [p for p in old.nouns if p.start >= old.core[0]] or old.nouns
    if len(new.nouns) > 1 and len(asked) > 1:
        return (asked[0].start, asked[-1].end), new.text[first.start : last.end]
    replaced = (
        asked[-1]
        if opener in (["to"], ["from"]) or first.which.name == asked[0].which.name != asked[-1].which.name
        else asked[0]
    )
    return (replaced.start, replaced.end), new.text[first.start : last.end]


def _other(topic: str, old: Parse, planner: Planner, scene: Scene) -> str | None:
    mine = [thing for phrase in planner.parser.parse(topic, scene).nouns for thing in select(scene, phrase.which)[0]]
    family = mine and mine[0].kind and next((k for k in mine[0].kind.lineage if len(scene.of(k)) > 1), None)
    return next((f"the {thing.id}" for thing in scene.of(family or "") if thing not in mine), None)


def _spans(mentions: Sequence[Mention]) -> list[Span]:
    return [(mention.start, mention.end) for mention in mentions]


def _numbers(parse: Parse) -> list[Span]:
    return [(quantity.start, quantity.end) for quantity in parse.numbers]


def _qualities(parse: Parse) -> list[Span]:
    return _spans(parse.loose(Quality) or parse.loose(Style))


def _looks(parse: Parse) -> list[Span]:
    return _spans(
        [m for m in parse.mentions if (m.get(Colour) or m.get(Material)) and not any(m is p.head for p in parse.nouns)]
    )


def _attributes(parse: Parse) -> list[Span]:
    parts = {part for phrase in parse.phrases for part in phrase.parts}
    return _spans(
        [mention for mention, _ in parse.cues("attribute") if mention not in parts and not parse.cues("unit")]
    )


def chosen(reply: str, options: Sequence[Thing], planner: Planner, scene: Scene) -> Thing | None:
    """Which of the options a short reply means: "the oak one", "coffee", "the second"."""
    if not options or len(reply.split()) > 10:
        return None
    parse = planner.parser.parse(re.sub(r"\bone\b", options[0].name.split()[-1], reply, flags=re.I), scene)
    if parse.asks:
        return None
    if order := parse.cue("order"):
        return next(iter(options[int(order.means) - 1 :]), None)
    if (size := parse.cue("attribute")) and size.means in ("size", "height", "width", "length"):
        measure = (lambda t: t.size[2] if t.size else 0) if size.means == "height" else (lambda t: t.volume)
        return (min if size.least else max)(options, key=measure)
    said = set(map(stem, re.findall(r"[\w-]+", reply)))
    described = (
        {thing for phrase in parse.things() for thing in select(scene, phrase.which)[0]}
        if parse.things() and not parse.things()[0].which.to
        else set()
    )

    def fit(thing: Thing) -> int:
        shade = colour.name_of(thing.color, scene.ontology) if thing.color else ""
        words = f"{refer(scene, thing)} {thing.id} {shade} {thing.item.material if thing.item else ''}"
        near = [
            t
            for p in parse.nouns
            for t in select(scene, p.which)[0]
            if t not in options and t.box and thing.box and t.box.gap(thing.box) < 0.6
        ]
        return len(said.intersection(map(stem, words.split()))) + (thing in described) + bool(near)

    best, runner_up = sorted(options, key=fit, reverse=True)[:2]
    return best if fit(best) > fit(runner_up) else None


def specified(message: str, options: Sequence[Thing], words: str, planner: Planner, scene: Scene) -> str:
    """The message, with `words` in place of the phrase that could have been any of the options."""
    parse = planner.parser.parse(message, scene)
    vague = (p for p in parse.nouns if len(set(options).intersection(select(scene, p.which)[0])) > 1)
    phrase = next(vague, None)
    return parse.text[: phrase.start] + words.removeprefix("the ") + parse.text[phrase.end :] if phrase else message
