"""Advice heeds what the user has said of the room: it keeps what they like, and goes after what they don't."""

from dataclasses import replace

from roomwise import wording
from roomwise.agents.answer import Answer
from roomwise.agents.planner.plan import Plan, Request
from roomwise.kg.opinions import Opinion
from roomwise.ontology.terms import Kind
from roomwise.tools import TOOLS
from roomwise.tools.findings import Advice, Context
from roomwise.tools.scene.naming import group
from roomwise.tools.scene.which import SURFACES, named
from roomwise.tools.sentiment import evidence

_ADVISING = ("advice", "decorating", "rules", "knowledge")  # families of tool whose answers can end in advice
_MOST_DISLIKES = 2


def opinions(plan: Plan, context: Context) -> list[Opinion]:
    """None for a question of fact, or for an order: the user may move even a sofa that they love."""
    advises = not plan.steps or any(TOOLS[step.tool].family in _ADVISING for step in plan.steps)
    return evidence.own(context) if advises and not plan.traits.changes and plan.intent != "define" else []


def aim(said: list[Opinion], context: Context) -> tuple[Opinion, str] | None:
    """The latest complaint that advice can do something about, and the quality to improve."""
    complaints = (one for one in reversed(said) if one.polarity == "negative" and not one.things)
    aims = ((one, topic.aim) for one in complaints for topic in evidence.topics(one, context.scene.ontology))
    return next(((one, quality) for one, quality in aims if quality), None)


def liked(said: list[Opinion]) -> set[str]:
    """The ids of things, and the names of surfaces."""
    likes = [one for one in said if one.polarity == "positive"]
    surfaces = {one.aspect.removeprefix("aspect:") for one in likes}.intersection(SURFACES) - {"room"}
    return surfaces.union(*(one.things for one in likes))


def steered(said: list[Opinion], request: Request, context: Context) -> tuple[Request, Context]:
    """What the question itself names comes first: a quality is aimed at, and a thing is open to change."""
    scene, rules, target = context.scene, context.constraints, aim(said, context)
    kinds = [] if any(one.sentence in request.question for one in said) else _kinds(request.question, context)
    asked = {thing.id for kind in kinds for thing in named(scene, kind)}
    asked |= {name for name in SURFACES if name in request.question.lower()}
    spared = liked(said) - asked
    rules = rules.model_copy(update={"keep": rules.keep | spared, "no_paint": rules.no_paint or "wall" in spared})
    quality = request.quality or (target[1] if target else None)
    return replace(request, quality=quality), replace(context, constraints=rules)


def _kinds(text: str, context: Context) -> list[str]:
    return [mention.terms[0].id for mention in context.scene.ontology.lexicon.link(text, Kind)]


def explained(answer: Answer, plan: Plan, said: list[Opinion], request: Request, context: Context) -> Answer:
    """Advice on the whole room also names what is disliked, and says which opinions it followed."""
    if plan.intent != "advise" or not answer.advice or _kinds(request.question, context):
        return answer
    scene, kept, target = context.scene, context.constraints.keep, aim(said, context)
    aimed = target[0] if target and plan.quality and plan.quality.id == target[1] else None
    touched = {change.target for advice in answer.advice for change in advice.changes}
    disliked = [one for one in said if one.polarity == "negative" and one.things and not kept.intersection(one.things)]
    disliked = [one for one in disliked if not touched.intersection(one.things)][-_MOST_DISLIKES:]
    swaps = [_swap(one, context) for one in disliked if aimed or not plan.quality]
    lines, count = answer.text.splitlines(), len(answer.advice)
    last = next((n for n, line in enumerate(lines, 1) if line.startswith(f"  {count}. ")), len(lines))
    lines[last:last] = [f"  {number}. {swap.text}" for number, swap in enumerate(swaps, count + 1)]
    spared = group((scene.things[id] for id in sorted(liked(said) & kept) if id in scene.things), definite=True)
    done = [f"went after the {aimed.label}"] if aimed else []
    done += [f"left {spared} alone"] * bool(spared)
    lines += [f"From what you've told me, I {wording.listing(done)}."] * bool(done)
    heeded = [one for one in said if one is aimed or one in disliked or kept.intersection(liked([one]))]
    findings = [*answer.findings, *map(evidence.told, heeded)]
    return answer.model_copy(update={"text": "\n".join(lines), "advice": answer.advice + swaps, "findings": findings})


def _swap(opinion: Opinion, context: Context) -> Advice:
    things = [context.scene.things[id] for id in opinion.things]
    name, free = group(things, definite=True), context.constraints.budget == 0
    verb = "Try the room without" if free else "Replace or restyle"
    cost = 0 if free or not things[0].kind else things[0].kind.cost
    return Advice(text=f"{verb} {name}, which you don't like.", cost=cost, source=evidence.quoted(opinion))
