"""The `ideas_for` tool: advice that is all on the subject that a request names."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from roomwise import limits
from roomwise.tools.decorating.filling import Absent, Filler
from roomwise.tools.decorating.subjects import Idea, Subject, subjects_in
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.registry import Unanswerable, tool

_SOURCE = "Decorators' rules of thumb (a model-written convention)"
_SMALL = 14.0  # m²


@tool("decorating")
def ideas_for(
    context: Context,
    request: Annotated[str, Field(max_length=limits.QUESTION_CHARS, description="In English, in plain words.")],
    most: Annotated[int, Field(ge=1, le=10)] = 3,
) -> Iterator[Finding]:
    """Ideas for the thing or spot that a request names, such as a rug, a corner or a bare wall, sized and coloured
    for this room. They are rules of thumb, and aren't tried on the plan."""
    filler = Filler(context, request)
    subjects = subjects_in(request, context.scene)
    ideas = [(s, text) for s in subjects for text in list(_told(s, request, context, filler))[:most]]
    if not ideas:
        raise Unanswerable("I have no ideas on that which suit this room.", "an idea that suits")
    for subject, text in ideas:
        palette = [shade.swatch() for shade in filler.used.values() if shade.name in text]
        advice = Advice(text=text, cost=1, palette=palette, source=_SOURCE)
        yield Finding(text=text, value=subject.label, advice=advice, palette=palette, source=_SOURCE)


def _told(subject: Subject, request: str, context: Context, filler: Filler) -> Iterator[str]:
    groups = set()
    for idea in subject.idea:
        if (idea.group and idea.group in groups) or not _suits(idea, request, context):
            continue
        try:
            yield filler.fill(idea.text)
        except Absent:
            continue
        groups.add(idea.group)


def _suits(idea: Idea, request: str, context: Context) -> bool:
    scene, rules = context.scene, context.constraints
    cases = {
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
        or any(scene.of(kind) for kind in idea.adds)
        or (idea.room_type and not (scene.type and scene.type.is_a(*idea.room_type)))
        or (scene.type and scene.type.is_a(*idea.not_in))
    )
