"""Which room, or rooms, a message is about."""

import re
from collections.abc import Sequence

from roomwise.agents.chat.state import Lookup, State
from roomwise.agents.planner.parse import Parse
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind, Quality, RoomType
from roomwise.rooms.scene import Scene

Named = list[tuple[Scene, str]]  # rooms, each with the words for it

_TOKEN = re.compile(r"[\w#-]+(?:['’](?!s\b)\w+|['’]s(?= \w))?")  # "Tom's room", but "the lounge" in "the lounge's?"
_LONGEST_NAME = 4
# Each run of words that could be a name costs a look in the store.
_NO_NAME = re.compile(r"\b(how|what|which|where|why|is|are|does)\b|(^|\s)(the|of|to|from|and|my|in|there)$", re.I)
_OF_THEM = re.compile(r"\bwhich(?: one| room| of (?:them|the two))?(?:['’]s| has| have)\b|\b(both|each|either)\b", re.I)
_TURNS = r"\b(?:talk about|switch to|(?:back|move on) to|let['’]?s (?:do|look at))"
_COMPARES = re.compile(r"\b(than|compar\w+|which|many|others?|\w+est|most|least)\b", re.I)
_WHICH_IS = re.compile(r"\bwhich(?: one)?(?:['’]s| is) ", re.I)
_WHICH = re.compile(r"\b(which|they|them|their|difference|the two)\b", re.I)


def named_in(text: str, home: Sequence[Scene], lookup: Lookup) -> Named:
    """The rooms that the text names, each with the words for it: those of the home, and stored ones."""
    words = list(_TOKEN.finditer(text))[:80]
    own = {key(scene.room.name): scene for scene in home}
    found: dict[Scene, str] = {}
    first = 0

    def find(name: str) -> Scene | None:
        return own.get(key(name)) or lookup(name)

    while first < len(words):
        for last in reversed(range(first, min(first + _LONGEST_NAME, len(words)))):
            name = text[words[first].start() : words[last].end()]
            vague = name.lower() == "room" or (first and words[first - 1][0].lower() in ("a", "an"))
            vague = vague or bool(_NO_NAME.search(name))
            if not vague and (scene := find(name) or find(name := re.sub(r"['’]s$", "", name))):
                found.setdefault(next((s for s in home if s.room.id and s.room.id == scene.room.id), scene), name)
                first = last
                break
        first += 1
    return list(found.items())


def choose(text: str, home: Sequence[Scene], focus: str | None = None) -> Scene:
    """The room of the type that is named; else one with the things named; else the last spoken of, or the main one."""
    if len(home) == 1:
        return home[0]
    mentions = home[0].ontology.lexicon.link(text)
    types = [term.id for mention in mentions if (term := mention.get(RoomType))]
    kinds = [kind.id for mention in mentions if (kind := mention.get(Kind))]
    named = [scene for scene, _ in named_in(text, home, lambda _: None)]

    def fitness(scene: Scene) -> tuple[int, ...]:
        return (
            scene in named,
            bool(scene.type and scene.type.is_a(*types)),
            sum(bool(scene.of(kind)) for kind in kinds),
            scene.room.name == focus,
            bool(scene.floor and scene.objects),
            bool(scene.type and scene.type.is_a("living-room")),
            len(scene.of("furniture")),
        )

    return max(home, key=fitness)


def meant(state: State, text: str) -> Named:
    """Of the rooms named, those that are meant: "my bedroom" is the one in hand, not whichever is stored as that."""
    named, here, ontology = named_in(text, state.home, state.lookup), state.scene, state.scene.ontology

    def is_meant(scene: Scene, name: str) -> bool:
        if scene in state.home:
            return True
        type, words = ontology.room_type_of(name), re.escape(name)
        if ontology.kind_of(name) or re.search(rf"\b{words}\s+(table|chair|sink|door|window)", text):
            return False
        if len(named) > 1 or scene.room.name in state.memory.compared:
            return not state.told
        same = type and type == here.type and len(name.split()) == len(type.label.split())
        generic = type and here.is_blank and not re.search(rf"\bthe {words}", text, re.I)
        return not (state.told or same or generic)

    return [(scene, name) for scene, name in named if is_meant(scene, name)]


def compared(state: State, text: str, named: Named) -> list[Scene]:
    """The rooms that a question sets side by side; none if it is about one."""
    parse, scenes, of_rooms = state.parse(text), [scene for scene, _ in named], state.intent(text) == "rooms"
    if len(scenes) == 1 and scenes[0] is not state.scene and not state.scene.is_blank:
        scenes = [state.scene, *scenes] if of_rooms or (parse.has("than") and not _of_things(parse)) else scenes
    if not scenes and _goes_on(state, parse):
        scenes = last_compared(state)
    if len(scenes) == 1 and scenes[0] is state.scene and not _COMPARES.search(text):
        return []  # "how big is the kitchen?", however much it reads like a question on the whole home
    if len(scenes) < 2 and of_rooms:
        scenes = state.home if len(state.home) > 1 or _of_things(parse) else last_compared(state)
    return scenes if len(scenes) > 1 else []


def last_compared(state: State) -> list[Scene]:
    own = {scene.room.name: scene for scene in state.home}
    return [scene for name in state.memory.compared if (scene := own.get(name) or state.lookup(name))]


def _of_things(parse: Parse) -> bool:
    return any(p.is_object for p in parse.nouns) or any(not p.which.name for p in parse.phrases)


def _goes_on(state: State, parse: Parse) -> bool:
    """Whether it is still about the last two rooms: "which is smaller?", "do they both have a rug?"."""
    memory, text = state.memory, parse.text
    measures = bool(parse.cues("attribute") or parse.terms(Quality) or parse.has("difference"))
    if not memory.comparing:  # two rooms were asked about in turn, and no thing is in mind
        return measures and not (memory.topic or parse.nouns or _of_things(parse)) and bool(_WHICH_IS.search(text))
    vague = bool(_WHICH.search(text)) or (measures and state.intent(text) == "ellipsis")
    return bool(_OF_THEM.search(text)) or (vague and not _of_things(parse))


def only_turns_to(text: str, name: str) -> bool:
    """As in "let's talk about the study", which asks nothing yet."""
    return bool(re.search(rf"{_TURNS} (?:the |my |our )?{re.escape(name)}(?: now| instead| please)?\W*$", text, re.I))


def enter(state: State, scene: Scene) -> None:
    """Turns to another stored room. What was said of the last one's things no longer holds."""
    if scene not in state.home:
        left, memory = state.scene, state.memory
        state.home[:], state.scene, memory.advice, memory.earlier = [scene], scene, [], []
        if left.room.id and not {left.room.name, scene.room.name} <= set(memory.compared):
            memory.compared = [left.room.name, scene.room.name]
        memory.topic = [f"the {left.things[id].name}" if id in left.things else id for id in memory.topic[:1]]
