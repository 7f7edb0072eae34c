"""The `advise` tool."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from pydantic import Field

from roomwise import wording
from roomwise.ontology.terms import Criterion, Kind
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.advice import phrases, telling
from roomwise.tools.advice.adding import lacking
from roomwise.tools.advice.remedies import Op, Remedy, recipe_for
from roomwise.tools.advice.search import Lead, Search, leads
from roomwise.tools.ambience.inventory import some
from roomwise.tools.constraints import may_add
from roomwise.tools.criteria import OVERALL
from roomwise.tools.findings import Constraints, Context, Finding
from roomwise.tools.registry import Unanswerable, known, tool
from roomwise.tools.scene.which import SURFACES, Which, meant
from roomwise.tools.trial import SERIOUS, Trial, grade

_REPLACE = Remedy(id="re-place", label="a better place", how=("relocate",))
_RESIZE = Remedy(id="resize", label="a better size", how=("replace",), kind=("rug", "window-covering"))
_ASIDE = 0.15  # a topic with less of the target's weight is an aside
_SMALL = 9.0  # m²
_FURNISHING = ("essentials-missing", "floor-covered")
_SEEN = ("gaze", "aesthetics")  # even a near miss in a photo comes before a guess at what the room lacks
_REPEATABLE = ("decor", "lamp", "cushion", "throw", "chair", "storage", "side-table")


@tool("advice")
def advise(
    context: Context,
    quality: Annotated[
        str | None, Field(description="To improve, such as cosy or bright. Unset: well-designed.")
    ] = None,
    criteria: Annotated[tuple[str, ...], Field(description="Ids of criteria to improve, in place of a quality.")] = (),
    about: Annotated[tuple[Which, ...], Field(description="Only advice on these things.")] = (),
    ops: Annotated[tuple[Op, ...], Field(description="Only these sorts of change.")] = (),
    adding: Annotated[tuple[str, ...], Field(description="Kinds to find the best place and size for.")] = (),
    most: Annotated[int, Field(ge=1, le=10)] = 3,
) -> Iterator[Finding]:
    """Proposes specific changes that improve the room, cheapest first. Each is first tried on a copy of the room."""
    scene = context.scene
    trial = Trial(context, _target(scene, quality, criteria))
    only, absent = _things(scene, about)
    kinds = list(dict.fromkeys([*(_kind(scene, name) for name in adding), *absent]))
    search = Search(trial, most, ops)
    weak, unknown = leads(trial, only)
    if quality and quality != OVERALL:
        weak, unknown = ([_on_topic(lead, trial) for lead in group] for group in (weak, unknown))
    if surfaces := {which.name for which in about if which.name in SURFACES} - {"room"}:
        weak, unknown = ([_for_surfaces(lead, surfaces) for lead in group] for group in (weak, unknown))
    elif not criteria and (quality or OVERALL) == OVERALL:
        weak, unknown = ([_without_paint(lead) for lead in group] for group in (weak, unknown))
    tips: list[Finding] = []
    if kinds:
        yield from _place(search, kinds[:most])
    if only or not kinds:
        if not about and not criteria:
            wished = (scene.ontology.kind_of(name) for name in scene.room.wanted)
            lacked = (kind for kind in wished if kind and not scene.of(kind.id) and not kind.is_a("building-part"))
            search.follow([_addition(scene, kind) for kind in lacked], 0.5)
        if not about and (_is_empty(scene) or _is_bare(scene)) and any(c.measure in _FURNISHING for c in trial.weights):
            _furnish(search)
        search.follow(weak, 0.8)
        search.follow([Lead(None, None, [_REPLACE], (thing,)) for thing in only[:2]], 0.3)
        answered = {pick.lead.criterion for pick in search.picks}
        unanswered = [lead for lead in weak if lead.criterion not in answered]
        real = [lead for lead in unanswered if lead.finding and lead.finding.polarity == "negative"]
        real += [lead for lead in unanswered if lead.finding and lead.finding.tool in _SEEN and lead not in real]
        urgent = list(islice(telling.tips(trial, real, quiet=True), most - len(search.picks))) if not ops else []
        search.most -= len(urgent[:1])
        search.follow(unknown, 0.6)
        if not about and not criteria and _is_empty(scene):
            _furnish(search)
        if not ops:
            tips = list(islice(telling.tips(trial, [*real, *unanswered], bool(about)), most - len(search.picks)))
    advice = [*(telling.told(pick, trial, search.picks) for pick in search.picks), *tips]
    yield from sorted(advice, key=lambda finding: finding.advice.cost if finding.advice else 0)
    stays = (
        only
        and not ops
        and all(thing.box for thing in only)
        and not any(pick.proposal.touched & {thing.id for thing in only} for pick in search.picks)
    )
    if stays or not (advice or kinds):
        yield _nothing(search, weak, only)
    answered_findings = [pick.lead.finding for pick in search.picks]
    answered_findings += [
        next((d.finding for d in weak if d.criterion and d.criterion.id == t.criterion), None) for t in tips
    ]
    yield from {id(finding): finding for finding in answered_findings if finding and grade(finding)}.values()
    if (question := telling.enquiry(trial)) and not (_is_empty(scene) and question.missing == "the furniture"):
        yield question


def _target(scene: Scene, quality: str | None, criteria: tuple[str, ...]) -> dict[Criterion, float]:
    ontology = scene.ontology
    if criteria:
        return {known(ontology.criteria, id, "criterion"): 1.0 for id in criteria}
    return ontology.weights(known(ontology.qualities, quality or OVERALL, "quality"))


def _kind(scene: Scene, name: str) -> Kind:
    kind = scene.ontology.kind_of(name)
    if not kind or kind.is_a("door", "window", "opening"):
        raise Unanswerable(f"I don't know how to place {wording.a(name)}. What sort of thing is it?", f"what {name} is")
    return kind


def _things(scene: Scene, about: tuple[Which, ...]) -> tuple[tuple[Thing, ...], list[Kind]]:
    """The things meant; and the kinds of those that aren't in the room, which are to be added."""
    things: list[Thing] = []
    absent = []
    for which in (which for which in about if which.name not in SURFACES):
        try:
            things += meant(scene, which)
        except Unanswerable:
            absent.append(_kind(scene, which.name))
    return tuple(things), absent


def _for_surfaces(lead: Lead, surfaces: set[str]) -> Lead:
    kinds = {"wall": "artwork", "floor": "rug", "ceiling": "ceiling-light"}
    wanted = {kinds[surface] for surface in surfaces}
    return Lead(
        lead.criterion,
        lead.finding,
        [r for r in lead.remedies if r.surface in surfaces or ("add" in r.how and wanted & set(r.kind))],
    )


def _without_paint(lead: Lead) -> Lead:
    """An open request says nothing of whether the walls may be painted, or in what."""
    return replace(lead, remedies=[remedy for remedy in lead.remedies if not remedy.surface])


def _on_topic(lead: Lead, trial: Trial) -> Lead:
    """Nobody who asks for a tidier room expects a new colour, though colour counts a little towards it."""
    share = sum(w for c, w in trial.weights.items() if lead.criterion and c.topic == lead.criterion.topic)
    if share >= _ASIDE * sum(trial.weights.values()):
        return lead
    return replace(lead, remedies=[]) if any("recolour" in remedy.how for remedy in lead.remedies) else lead


def _addition(scene: Scene, kind: Kind) -> Lead:
    return Lead(None, None, [recipe_for(scene, kind)], asked=True)


def _is_empty(scene: Scene) -> bool:
    return bool(scene.area) and scene.lists_furniture and not scene.objects


def _is_bare(scene: Scene) -> bool:
    """A room of some size with one piece in it."""
    return (scene.area or 0) > _SMALL and len(scene.of("furniture")) == 1 and len(scene.objects) < 3


def _furnish(search: Search) -> None:
    scene = search.trial.scene
    for kind in lacking(scene, usual_too=True):
        if not search.steps[-1].scene.of(kind.id):
            search.follow([_addition(scene, kind)], 0.2)


def _place(search: Search, kinds: list[Kind]) -> Iterator[Finding]:
    """Picks a place for each kind, and says why if there is none."""
    context = search.trial.context
    scene = context.scene
    for kind in kinds:
        before, owned = len(search.picks), tuple(sorted(scene.of(kind.id), key=lambda thing: -thing.volume)[:1])
        if owned:
            search.follow([Lead(None, None, [_RESIZE], owned, asked=True), Lead(None, None, [_REPLACE], owned)], 0.4)
        if len(search.picks) == before and (not owned or kind.is_a(*_REPEATABLE)):
            search.follow([_addition(scene, kind)], 0.4)
        if len(search.picks) > before:
            continue
        if owned:
            yield _nothing(search, [], owned)
        elif not may_add(kind, context):
            yield Finding(text=f"What you've ruled out leaves no way to add {some(kind)}.")
        else:
            yield Finding(text=f"I found no place for {some(kind)} that doesn't block something or crowd a walkway.")


def _nothing(search: Search, weak: list[Lead], only: tuple[Thing, ...]) -> Finding:
    trial = search.trial
    scene = trial.scene
    faults = [d.finding for d in weak if d.finding and (not only or any(t.id in d.finding.objects for t in only))]
    named = wording.listing(phrases.the(scene, thing) for thing in only[:3])
    if only and not all(thing.box and scene.floor for thing in only):
        text = f"I don't know where things stand, so I can't check a better place for {named}."
        return Finding(text=text, objects=[thing.id for thing in only], missing="where the furniture stands")
    if (faults and trial.context.constraints != Constraints()) or search.barred:
        text = "I found nothing that helps within what you've ruled out."
    elif faults:
        worst = max(faults, key=lambda finding: grade(finding) == SERIOUS)
        text = f"{worst.text} I found no single change that mends this without making something else worse."
    elif only:
        text = (
            f"I'd leave {named} as {'they are' if len(only) > 1 else 'it is'}: no other place that I tried does better."
        )
    elif any(finding.score is not None for criterion in trial.weights for finding in trial.findings(criterion)):
        text = "I'd change nothing: the room meets every check on this that I can make."
    else:
        text = "I know too little of the room to check any advice on this."
    return Finding(question="What would help?", text=text, objects=[thing.id for thing in only])
