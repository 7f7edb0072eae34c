"""A broad question draws on all that is known of the room: its plan, colours, photos and what is said of it."""

from dataclasses import replace

from roomwise.agents import composer
from roomwise.agents.answer import Answer
from roomwise.agents.planner.advising import ARRANGED
from roomwise.agents.planner.plan import Plan, Step
from roomwise.agents.runner import Runner, run
from roomwise.tools.advice.remedies import remedies_for
from roomwise.tools.criteria import OVERALL, check
from roomwise.tools.findings import Context, Finding

_REVIEW = Plan("judge", (Step("judge", {"quality": OVERALL}),))
_LAYOUT = Plan("layout", (Step("lay_out", {"most": 1}),))


def is_broad(plan: Plan) -> bool:
    """Whether it names nothing in particular."""
    if plan.intent == "judge":
        return bool(plan.quality and not plan.about)
    narrowed = any(step.arguments.get(name) for step in plan.steps for name in ("about", "adding"))
    return plan.intent == "advise" and not plan.quality and not narrowed


def widened(plan: Plan, answer: Answer, runner: Runner) -> Answer:
    """Advice gains its grounds, as a verdict has them already; and either gains a layout, if one is called for."""
    scene = runner.context.scene
    is_planned = bool(scene.floor) and any(thing.box for thing in scene.objects)
    if plan.intent not in ("advise", "judge") or not answer.advice or not (is_planned or scene.room.photos):
        return answer
    if plan.intent == "advise":
        review = replace(_REVIEW, quality=scene.ontology.qualities[OVERALL])
        answer = composer.grounded(answer, _found(review, runner))
    elif answer.quality not in (OVERALL, ARRANGED) or plan.asks == "whether":
        return answer
    layouts = _found(_LAYOUT, runner) if is_planned and _needs_a_layout(answer, runner.context) else []
    if not (best := next(filter(_is_a_gain, layouts), None)):
        return answer
    runner.on_finding(best)
    return composer.with_layout(answer, best)


def _found(plan: Plan, runner: Runner) -> list[Finding]:
    return list(run(plan, runner.context, runner.request.question))


def _needs_a_layout(answer: Answer, context: Context) -> bool:
    """The search takes seconds, so it is for an arrangement that is bad, and that the advice would leave at fault."""
    faults = _faults(context)
    if not (any(fault.severity == "serious" for fault in faults) or len({fault.criterion for fault in faults}) > 1):
        return False
    return bool(_faults(context.after(change for advice in answer.advice for change in advice.changes)))


def _faults(context: Context) -> list[Finding]:
    """Those that moving something could mend."""
    ontology = context.scene.ontology
    rules = ontology.weights(ontology.qualities[ARRANGED])
    movable = (rule for rule in rules if any("relocate" in remedy.how for remedy in remedies_for(ontology, rule)))
    return [finding for rule in movable for finding in check(context, rule) if finding.polarity == "negative"]


def _is_a_gain(layout: Finding) -> bool:
    scores = layout.advice.effects[:1] if layout.advice else []
    return any((score.after or 0) > (score.before or 0) for score in scores)
