"""Fills a fragment, such as "and the desk?", out into the question that it stands for."""

import re
from collections.abc import Sequence

from roomwise.agents.chat import references, rooms
from roomwise.agents.chat.state import State
from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.slots import signs
from roomwise.ontology.lexicon import Mention
from roomwise.ontology.terms import Colour, Material, Quality, Style

_OPENING = re.compile(
    r"^\W*((and|ok|okay|now|so|then|(?:what|how|wot) ?(?:about|bout|abt)"
    r"|(?:the )?same(?: question| again)? for)\b\W*)*",
    re.I,
)
_FILLER = re.compile(r"['’]s\b|\b(the|my|our|in|for|of|one|then|please|now|too)\b", re.I)
_MAKING = re.compile(r"(making|getting|to make)\b", re.I)
_OF_A_THING = ("size", "colour", "material", "list", "locate", "distance")  # one that the room is known to have

Span = tuple[int, int]


def is_fragment(state: State, text: str, named: rooms.Named) -> bool:
    """Whether the text only makes sense as part of the last question."""
    if state.intent(text) == "ellipsis":
        return True
    parse, opening = state.parse(text), _OPENING.match(text)
    if opening and opening[1] and _MAKING.match(text, opening.end()) and _qualities(parse):
        return True
    rest = parse.text
    for words in [name for _, name in named] + [parse.text[p.start : p.end] for p in parse.phrases if p.known]:
        rest = rest.replace(words, "")
    bare = not _FILLER.sub("", _OPENING.sub("", rest)).strip(" ?.!,")
    present = len(references.subjects(parse, state.scene)) == len(parse.nouns) == 1  # "wardrobe?"
    return bare and bool(named or present or (parse.phrases and opening and opening[1]))


def expanded(state: State, fragment: str, last: str, named: rooms.Named) -> str:
    """The last question, with the fragment in place of the part of it that is of the same sort."""
    fragment = _OPENING.sub("", fragment).strip(" ?.!")
    if state.intent(last).startswith("sign-") and (asked := signs.followed_up(last, fragment, state.scene.ontology)):
        return asked
    if named:
        for _, name in rooms.named_in(last, state.home, state.lookup):
            elsewhere = rf" (?:in|of) (?:the |my |our )?{re.escape(name)}" if state.parse(last).nouns else "$^"
            last = re.sub(elsewhere, "", last).replace(name, "room")
        if not state.parse(fragment).nouns:
            return last
    new, old = state.parse(references.resolved_ones(state, fragment)), state.parse(last)
    if _qualities(new) and _MAKING.match(fragment):
        return f"How do I make {fragment.removeprefix('to ').partition(' ')[2]}?"
    if new.has("difference") and not new.nouns:
        return f"{last.rstrip('?. ')}, by how much?"
    definite = old.nouns and all(map(old.is_definite, old.nouns))
    if definite and new.nouns and re.match(r"(an?|any) ", fragment, re.I) and state.intent(last) in _OF_A_THING:
        return f"Is there {fragment}?"
    return _merged(new, old, references.phrase_for(state.memory.topic, state.scene))


def _merged(new: Parse, old: Parse, topic: str) -> str:
    swaps: list[tuple[Span, str]] = []
    if new.nouns and old.nouns:
        swaps.append(_noun_swap(new, old))
    elif len(old.nouns) == 1 and new.text.lower() in ("the room", "the whole room"):
        swaps.append(((old.nouns[0].start, old.nouns[0].end), "room"))
    for spans in (_numbers, _qualities, _looks, _attributes):
        if (ours := spans(new)) and (theirs := spans(old) or (_picks(old) if spans is _attributes else [])):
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


def _picks(parse: Parse) -> list[Span]:
    """The "tallest" of "the tallest thing"."""
    return _spans([mention for mention, _ in parse.cues("attribute") if mention.text.endswith("est")])


def _attributes(parse: Parse) -> list[Span]:
    parts = {part for phrase in parse.phrases for part in phrase.parts}
    return _spans(
        [mention for mention, _ in parse.cues("attribute") if mention not in parts and not parse.cues("unit")]
    )
