"""Chooses advice: works down the weak findings, tries their remedies, and keeps what holds alone and together."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import isclose

from roomwise.ontology.terms import Criterion
from roomwise.rooms.scene import Thing
from roomwise.tools.advice import adding, finishes, moving
from roomwise.tools.advice.groups import doubtful_overlaps
from roomwise.tools.advice.remedies import How, Job, Op, Proposal, Remedy, remedies_for
from roomwise.tools.constraints import allowed
from roomwise.tools.findings import Finding
from roomwise.tools.trial import MODERATE, SERIOUS, Outcome, Trial, grade, is_open, shortfall

GENERATORS: dict[How, tuple[Op, Callable[[Job], Iterator[Proposal]]]] = {
    "slide": ("move", moving.slide),
    "relocate": ("move", moving.relocate),
    "lift": ("move", moving.lift),
    "turn": ("turn", moving.rotate),
    "hinge": ("turn", moving.hinge),
    "remove": ("remove", moving.remove),
    "clear": ("remove", moving.clear),
    "add": ("add", adding.add),
    "furnish": ("add", adding.furnish),
    "replace": ("add", adding.swap),
    "recolour": ("recolour", finishes.recolour),
    "relight": ("relight", finishes.relight),
}

# Effort is counted, not timed, so that the same room always gets the same advice.
_GLANCE, _FULL = 1, 3  # measuring one criterion on a copy, and measuring them all
_EFFORT_FOR_ONE, _EFFORT_FOR_EACH = 32, 60
_USUAL_OBJECTS = 25  # a fuller room costs more to measure, so it gets fewer trials
_WORTHWHILE = 0.06  # the least fall in the aimed-at shortfall that is worth anyone's bother
_FELT = 0.07  # a length that changes by a smaller share feels the same
_PRESUMED = 0.4  # the shortfall credited for meeting a criterion that wasn't known


@dataclass(frozen=True)
class Lead:
    """Something to work on: a weak finding, a criterion that couldn't be measured, or a request."""

    criterion: Criterion | None
    finding: Finding | None
    remedies: list[Remedy]
    only: tuple[Thing, ...] = ()
    asked: bool = False  # wanted for its own sake, so it need only be safe

    @property
    def conditional(self) -> bool:
        return bool(self.criterion) and (not self.finding or bool(self.finding.missing))


@dataclass
class Pick:
    lead: Lead
    proposal: Proposal
    outcome: Outcome


def leads(trial: Trial, only: tuple[Thing, ...]) -> tuple[list[Lead], list[Lead]]:
    """The weak findings, gravest and weightiest first; and the open criteria, weightiest first."""
    scene, ids = trial.scene, {thing.id for thing in only}
    weak, unknown = [], []
    for criterion, weight in trial.weights.items():
        findings = trial.findings(criterion)
        remedies = [remedy for remedy in remedies_for(scene.ontology, criterion) if remedy.suits(scene)]
        if is_open(criterion, findings):
            unknown.append((weight, Lead(criterion, next(iter(findings), None), remedies, only)))
        faults = [f for f in findings if grade(f) and not (ids and f.line and ids.isdisjoint(f.objects))]
        for place, finding in enumerate(faults[:3]):
            urgency = weight * (1 - (finding.score or 0)) * (1 + (grade(finding) >= MODERATE)) / (1 + place)
            first = grade(finding) == SERIOUS or criterion.measure == "essentials-missing"
            weak.append((urgency + 100 * first, Lead(criterion, finding, remedies, only)))
    one, other = ([lead for _, lead in sorted(pairs, key=lambda pair: -pair[0])] for pairs in (weak, unknown))
    return one, other


@dataclass
class Search:
    trial: Trial
    most: int
    ops: tuple[Op, ...] = ()
    picks: list[Pick] = field(default_factory=list)  # cheapest first
    barred: bool = False  # whether the constraints ruled anything out
    spent: float = 0.0

    def __post_init__(self) -> None:
        self.steps = [self.trial]  # the room before each pick, and after the last
        self.price = max(1.0, len(self.trial.scene.objects) / _USUAL_OBJECTS)
        self.effort = _EFFORT_FOR_ONE if self.most == 1 else _EFFORT_FOR_EACH * self.most
        rules = [c for c in (*self.trial.weights, *self.trial.scene.ontology.criteria.values()) if self._lights(c)]
        self.kelvin = (rules[0].min or 2700.0) if rules else 2700.0

    def _lights(self, criterion: Criterion) -> bool:
        room = self.trial.scene.type
        return criterion.measure == "light-colour" and (
            not criterion.room_type or bool(room and room.is_a(*criterion.room_type))
        )

    def follow(self, queue: list[Lead], share: float) -> None:
        """Works through leads until it has enough advice, or has spent this share of its effort."""
        limit = self.spent + share * self.effort
        waiting = [(lead, False) for lead in queue]
        while waiting and len(self.picks) < self.most and self.spent < limit:
            lead, deferred = waiting.pop(0)
            if self._covered(lead) and lead.finding and lead.finding.polarity == "neutral":
                continue  # a near miss earns one piece of advice
            if not deferred and self._covered(lead):
                waiting.append((lead, True))
            elif self._pursue(lead, min(limit, self.spent + max(self.effort / 4, 9))) and lead.criterion:
                waiting.insert(0 if lead.criterion.measure == "essentials-missing" else len(waiting), (lead, True))

    def _covered(self, lead: Lead) -> bool:
        """Whether some advice is already on this topic."""
        topics = {pick.lead.criterion.topic for pick in self.picks if pick.lead.criterion}
        return bool(
            lead.criterion and lead.criterion.topic in topics and lead.finding and grade(lead.finding) < SERIOUS
        )

    def _pursue(self, lead: Lead, limit: float) -> bool:
        if lead.criterion and self.picks and not self._remains(lead.criterion, lead.finding):
            return False
        sound: list[tuple[float, Pick]] = []
        for proposal in self.proposals(lead, limit):
            if proposal.op == "remove" and sound:
                break
            outcome = self.trial.attempt(proposal.changes, lead.criterion)
            if (worth := self._worth(lead, outcome)) is not None and not _is_filler(lead, proposal, outcome):
                sound.append((worth - abs(worth) * proposal.upheaval, Pick(lead, proposal, outcome)))
                whole = (
                    lead.criterion
                    and not outcome.drawbacks
                    and all(now is None or now.score == 1 for _, now in outcome.pairs(lead.criterion)[:1])
                )
                if whole or self.most == 1 or len(sound) == 2 or (proposal.op == "add" and not outcome.drawbacks):
                    break
        return any(self._join(pick) for _, pick in sorted(sound, key=lambda pair: -pair[0]))

    def _remains(self, criterion: Criterion, finding: Finding | None) -> bool:
        """Whether the advice so far leaves this to be done."""
        findings = self.steps[-1].findings(criterion)
        things = set(finding.objects[:2] if finding and finding.line else ())
        return is_open(criterion, findings) or any(grade(f) and things <= set(f.objects) for f in findings)

    def proposals(self, lead: Lead, limit: float = float("inf")) -> Iterator[Proposal]:
        """A few from each generator, less those that are forbidden or would tread on advice already chosen."""
        context = self.trial.context
        rules, asked = context.constraints, {thing.id for thing in lead.only}
        for remedy in lead.remedies:
            job = Job(context, remedy, lead.criterion, lead.finding, self.steps[-1].scene, lead.only, self.kelvin)
            for op, generate in (GENERATORS[how] for how in remedy.how if how != "tip"):
                if (self.ops and op not in self.ops) or (lead.conditional and op in ("move", "turn", "remove")):
                    continue
                if lead.conditional and op == "add" and remedy.landlord:
                    continue  # a fitting that goes unmentioned is most likely there
                if self.spent >= limit:
                    return
                self.spent += self.price * (op in ("move", "add")) / 2
                for proposal in islice(generate(job), 5):
                    if asked and asked.isdisjoint(proposal.touched | proposal.rests_on):
                        continue
                    if (
                        lead.conditional
                        and proposal.cost > 2
                        and lead.criterion
                        and lead.criterion.severity != "serious"
                    ):
                        continue  # nobody buys a sofa on the chance that they have none
                    dear = rules.budget is not None and proposal.cost > rules.budget
                    if dear or (rules.renting and remedy.landlord) or not allowed(proposal.changes, context):
                        self.barred = True
                    elif not any(_clash(proposal, pick.proposal) for pick in self.picks):
                        yield proposal
                        if self.spent >= limit:
                            return

    def _worth(self, lead: Lead, outcome: Outcome) -> float | None:
        """Its gain on the target, less a little for harm elsewhere; None unless it helps and is safe."""
        aim, weights = lead.criterion, self.trial.weights
        self.spent += _GLANCE * self.price
        if aim and not (outcome.settles(aim) if lead.conditional else _worthwhile(outcome, aim)):
            return None
        self.spent += _FULL * self.price
        if not _is_sound(outcome):
            return None
        total = sum(weights.values()) or 1.0
        gain = outcome.gain + _PRESUMED * sum(w for c, w in weights.items() if outcome.settles(c)) / total
        if lead.asked:
            return None if lead.only and gain < -0.005 else gain - 0.01 * len(outcome.drawbacks)
        # Only a real fault is worth mending at the price of a lesser one.
        if outcome.drawbacks and grade(outcome.drawbacks[0]) >= max(grade(lead.finding) if lead.finding else 0, 2):
            return None
        if aim and any(
            self.trial.scene.ontology.criteria[f.criterion or ""].measure == aim.measure for f in outcome.drawbacks
        ):
            return None  # its catch would undo its own aim
        # A change that gives with one hand most of what it takes with the other is no advice.
        aimed = weights[aim] * (_PRESUMED if lead.conditional else outcome.progress(aim)) if aim else 0.1
        if gain * total < 0.3 * aimed or (not lead.conditional and outcome.gain <= 0):
            return None
        return gain * 0.85 ** len(outcome.drawbacks)

    def _is_undone(self, lead: Lead, end: Trial) -> bool:
        """Whether the other advice takes back what this lead gained."""
        if not lead.criterion:
            return False
        left = shortfall(end.findings(lead.criterion))
        return left > 0 if lead.conditional else left >= shortfall(self.trial.findings(lead.criterion))

    def _join(self, pick: Pick) -> bool:
        """Adds a pick if, taken in order of cost, every piece still helps and is safe."""
        at = sum(other.proposal.cost <= pick.proposal.cost for other in self.picks)
        picks, steps = [*self.picks[:at], pick, *self.picks[at:]], self.steps[: at + 1]
        for one in picks[at:]:
            aim = one.lead.criterion
            outcome = one.outcome if len(steps) == 1 else steps[-1].attempt(one.proposal.changes, aim)
            if outcome is not one.outcome:
                self.spent += _FULL * self.price
                if one.lead.conditional and aim:
                    helps = all(finding.score == 1 for finding in outcome.after.findings(aim))
                else:
                    helps = one.lead.asked or ((not aim or outcome.progress(aim) > 0) and outcome.gain > 0)
                if not (helps and _is_sound(outcome)):
                    return False
            steps.append(outcome.after)
        if any(self._is_undone(one.lead, steps[-1]) for one in picks):
            return False
        self.picks, self.steps = picks, steps
        return True


def _is_filler(lead: Lead, proposal: Proposal, outcome: Outcome) -> bool:
    """A purchase that nobody asked for, and that brings a fault of its own."""
    needed = lead.asked or (lead.finding and grade(lead.finding) >= MODERATE)
    return proposal.op == "add" and not needed and any(not drawback.palette for drawback in outcome.drawbacks)


def _is_sound(outcome: Outcome) -> bool:
    return doubtful_overlaps(outcome.scene) <= doubtful_overlaps(outcome.before.scene) and outcome.safe


def _worthwhile(outcome: Outcome, aim: Criterion) -> bool:
    """A near miss must be mostly made up; a real fault need only ease."""
    was, now = next(iter(outcome.pairs(aim)), (None, None))
    if not was or not was.score or outcome.progress(aim) <= 0:
        return False
    if now and was.unit == "m" and grade(was) < SERIOUS and isclose(was.value, now.value, rel_tol=_FELT):  # type: ignore[arg-type]
        return False
    # 1 / score - 1 is the miss, in tolerances.
    left = (1 / (now.score or 1e-4) - 1) / (1 / was.score - 1) if now and was.score < 1 else 0.0
    return left <= 0.4 if was.polarity == "neutral" else left <= 0.7 or outcome.progress(aim) >= _WORTHWHILE


def _clash(one: Proposal, other: Proposal) -> bool:
    if (one.sort and one.sort == other.sort) or one.touched & other.touched:
        return True
    return any(a.rests_on & b.touched for a, b in ((one, other), (other, one)))
