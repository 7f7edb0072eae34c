"""The `ideas_for` tool: advice that is all on the subject that a request names."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import Field

from roomwise import limits
from roomwise.ontology.terms import Colour, Kind, Material
from roomwise.tools.decorating.filling import Absent, Filler
from roomwise.tools.decorating.subjects import Idea, Subject, Topic, subject_of, topics_in
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.registry import Unanswerable, tool

_SOURCE = "Decorators' rules of thumb (a model-written convention)"
_GETS = re.compile(r"(?:Add|Put|Lay|Stand|Set|(?:Cover|Lighten) .*? with) an? (.*?)(?:[,:]| (?:of|in|on|about|that)\b)")
_SOUGHT = re.compile(r"\b(new|replac\w+|another|what|which|(kind|type|style) of)( \w+)? \w$", re.I)
_MINE = re.compile(r"\b(my|our|this|these)( \w+){0,2} \w$", re.I)
_SMALL = 14.0  # m²
_LINES = 7  # shared among the subjects


@tool("decorating")
def ideas_for(
    context: Context,
    request: Annotated[str, Field(max_length=limits.QUESTION_CHARS, description="In English, in plain words.")],
    most: Annotated[int, Field(ge=1, le=10)] = 3,
) -> Iterator[Finding]:
    """Ideas for the thing or spot that a request names, such as a rug, a corner or a bare wall, sized and coloured
    for this room. They are rules of thumb, and aren't tried on the plan."""
    filler = Filler(context, request)
    topics = topics_in(request, context)
    each = min(most, max(_LINES // max(len(topics), 1), 1))
    ideas = {text: topic for topic in topics for text in islice(_told(topic, request, context, filler), each)}
    if not ideas:
        raise Unanswerable("I have no ideas on that which suit this room.", "an idea that suits")
    for text, topic in ideas.items():
        palette = [shade.swatch() for shade in filler.used.values() if shade.name in text]
        advice = Advice(text=text, cost=1, palette=palette, source=_SOURCE)
        label = filler.fill(topic.subject.label, topic)
        yield Finding(text=text, value=label, advice=advice, palette=palette, source=_SOURCE)


def _told(topic: Topic, request: str, context: Context, filler: Filler) -> Iterator[str]:
    """The subject's own ideas, then those that it borrows. After a stance come the ideas for the thing itself."""
    ontology, groups = context.scene.ontology, set()
    borrowed = [ontology.terms(Subject)[id] for id in topic.subject.also]
    own = topic.kind and topic.subject.stance and not borrowed and subject_of(topic.kind, ontology)
    for subject in (topic.subject, *([own] if own else borrowed)):
        for idea in subject.idea:
            if (subject, idea.group) in groups or not _suits(idea, topic, request, context):
                continue
            try:
                text = filler.fill(idea.text, topic)
            except Absent:
                continue
            if _is_there(text, request, context):
                continue
            yield text
            if idea.group:
                groups.add((subject, idea.group))


def _is_there(text: str, request: str, context: Context) -> bool:
    """Whether it says to get a large thing that the room has, and that the request doesn't ask about."""
    scene, gets = context.scene, _GETS.match(text)
    mentions = scene.ontology.lexicon.link(gets[1], Kind, Colour, Material, typos=False) if gets else []
    kind = next((m.get(Kind) for m in mentions if m.get(Kind) and not m.get(Colour) and m.text != "light"), None)
    if not kind or not kind.is_a("furniture", "rug", "floor-lamp") or not scene.of(kind.id):
        return False
    return kind not in (mention.get(Kind) for mention in scene.ontology.lexicon.link(request, Kind))


def _suits(idea: Idea, topic: Topic, request: str, context: Context) -> bool:
    scene, rules = context.scene, context.constraints
    before = request[: topic.start + 1]
    owned = bool(topic.kind and (_MINE.search(before) or (scene.of(topic.kind.id) and not _SOUGHT.search(before))))
    cases = {
        "owned": owned,
        "new": not owned,
        "renting": rules.renting,
        "small": (scene.area or _SMALL) < _SMALL or bool(re.search(r"(?i)\b(small|tiny)\b", request)),
        "window": "window" not in scene.room.absent,
        "windowless": "window" in scene.room.absent,
        "soft": bool(scene.of("sofa", "bed")),
    }
    ruled_out = (rules.renting and idea.needs) or (rules.no_paint and "paint" in idea.needs)
    unwanted = (scene.ontology.kinds[id].label for id in rules.unwanted if id in scene.ontology.kinds)
    return not (
        ruled_out
        or any(name in idea.text and name not in request.lower() for name in unwanted)
        or (idea.when and not re.search(idea.when, request, re.I))
        or (idea.unless and re.search(idea.unless, request, re.I))
        or not all(cases[case] for case in idea.case)
        or any(scene.of(kind) or kind in rules.unwanted for kind in idea.adds)
        or (idea.style and not (topic.style and topic.style.id in idea.style))
        or (idea.room_type and not (scene.type and scene.type.is_a(*idea.room_type)))
        or (scene.type and scene.type.is_a(*idea.not_in))
    )
