"""Puts things in place of the words that point back to them: "it", "the other one", "which is taller?"."""

import re
from collections.abc import Sequence

from roomwise import wording
from roomwise.agents.chat.state import State
from roomwise.agents.planner import Planner
from roomwise.agents.planner.parse import Parse
from roomwise.rooms.scene import Scene
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import select

_PRONOUN = re.compile(
    r"\b(it|its|them|they|their|(?:that|this) (?:one|thing)|the thing(?=\W*$)|those|these|the two(?=\W*$)"
    r"|(?:that|this)(?=\W*$|\s+(?:from|to|be|go|fit|made|in|\w+er than)\b))\b(?!['’])",
    re.I,
)
_PLURAL = ("them", "they", "their", "those", "these", "the two")
_OTHER = re.compile(r"\bother(?: one\b|(?=\W*$)| (?=\w))", re.I)
_WHICH_OF = re.compile(r"\bwhich(?: one| of (?:them|the two))?(?:['’]s| is) \w+er\b", re.I)
_AFTERTHOUGHT = re.compile(r",? (?:right now|now|again|then|btw|at the moment)(?=[?.!]*$)", re.I)
_EMBEDDED = re.compile(r"\b(what|what colou?r|where|how \w+) it(?:['’]s| is)\b", re.I)  # "and what it's made of"
_ONE = re.compile(r"\bthe (?!other|first|second|third|last|same)(?:[\w-]+ ){0,2}(one)\b", re.I)
_OF_THE_ROOM = ("judge", "advise", "scheme", "identify", "restyle", "rooms", "off-topic", "how-to", "define", "seats")
_PAIRED = ("distance", "compare", "match", "nearest", "relation", "direction")


def resolved(state: State, text: str) -> str:
    memory, scene = state.memory, state.scene
    text = resolved_ones(state, _AFTERTHOUGHT.sub("", _EMBEDDED.sub(r"\1 is it", text)))
    if memory.question and memory.question.lower().startswith(text.lower().rstrip("? ") + " "):
        return memory.question  # "how many now?"
    pronoun = _PRONOUN.search(text)
    several = pronoun is not None and pronoun[0].lower() in _PLURAL
    topic = phrase_for(_pair(state) if several and _pair(state) else memory.topic, scene)
    return _with_rival(state, _without_pronouns(text, topic, state.planner, scene))


def resolved_ones(state: State, text: str) -> str:
    """With a name for "the other table", "the other one" and "the red one"."""
    scene, parse = state.scene, state.parse(text)
    mine = [scene.things[id] for id in state.memory.topic if id in scene.things]
    if not mine or not mine[0].kind:
        return text
    family = next((kind for kind in mine[0].kind.lineage if len(scene.of(kind)) > 1), None)
    if other := _OTHER.search(parse.text):
        noun = next((p for p in parse.nouns if p.start == other.end() and p.is_object), None)
        if noun or not other[0].endswith(" "):
            peers = select(scene, noun.which)[0] if noun else scene.of(family or mine[0].kind.id)
            rest = [thing for thing in peers if thing not in mine]
            word = noun.head.text.lower() if noun else mine[0].name.split()[-1]
            rest = [thing for thing in rest if thing.name.endswith(word)] or rest
            if len(rest) == 1:
                return parse.text[: other.start()] + rest[0].id + parse.text[noun.end if noun else other.end() :]
    if (one := _ONE.search(parse.text)) and not any(p.is_object and p.end < one.start() for p in parse.nouns):
        return parse.text[: one.start(1)] + mine[0].name.split()[-1] + parse.text[one.end(1) :]
    return text


def subjects(parse: Parse, scene: Scene) -> list[str]:
    """The ids of the things that a question names one by one."""
    return [things[0].id for phrase in parse.nouns if len(things := select(scene, phrase.which)[0]) == 1]


def _pair(state: State) -> list[str]:
    """The last two things spoken of, if each was spoken of singly."""
    memory, things = state.memory, state.scene.things
    pair = [id for id in (*memory.earlier * (len(memory.topic) == 1), *memory.topic) if id in things]
    return pair if len(pair) == 2 and not wording.is_plural(things[pair[-1]].name) else []


def _with_rival(state: State, text: str) -> str:
    """A comparative needs two sides: "is the chair taller [than the desk]?", "which is wider [of the two]?"."""
    parse, scene = state.parse(text), state.scene
    words = [mention.text.lower() for mention, _ in parse.cues("attribute")]
    ending = parse.text.rstrip("?.! ")
    nearer = (parse.has("close") or parse.has("far")) and len(parse.nouns) == 1 and _WHICH_OF.search(ending)
    if not nearer and not any(word.endswith("er") and ending.lower().endswith(word) for word in words):
        return text
    if parse.has("than") or parse.has("or") or parse.cues("suppose") or parse.cues("edit"):
        return text
    named = subjects(parse, scene)
    if (nearer or not parse.nouns) and "which" in ending.lower() and (pair := _pair(state)):
        return f"{ending}, {' or '.join(phrase_for([id], scene) for id in pair)}?"
    rivals = [id for id in (*state.memory.topic, *state.memory.earlier) if id in scene.things and id not in named]
    if len(parse.nouns) == len(named) == 1 and rivals and parse.is_yes_no:
        return f"{ending} than {phrase_for(rivals[:1], scene)}?"
    return text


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


def _without_pronouns(text: str, topic: str, planner: Planner, scene: Scene) -> str:
    """A pronoun is the room unless the question is of the sort that is asked about a thing."""
    parse = planner.parser.parse(text, scene)
    pronoun = _PRONOUN.search(parse.text, parse.core[0])
    if not pronoun:
        return text
    earlier = [p for p in parse.nouns if p.end <= pronoun.start() and (p.is_object or pronoun[0].lower() in _PLURAL)]
    named = [p for p in earlier if parse.is_definite(p)]
    if any(p.start >= parse.core[0] for p in named):  # "does the desk have a lamp on it?"
        return text
    lead_in = [p for p in earlier if p.start < parse.core[0]]
    topic = f"the {parse.text[lead_in[0].start : lead_in[0].end]}" if lead_in else topic
    if not topic:
        return text
    said = topic + "'s" * (pronoun[0].lower() in ("its", "their"))
    filled = parse.text[: pronoun.start()] + said + parse.text[pronoun.end() :]
    if pronoun[0].lower() in _PLURAL:  # never the room
        return filled
    intents = {planner.intents(parse)[0][0], planner.intent(filled, scene)[0]}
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
