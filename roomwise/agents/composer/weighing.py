"""Adds findings up to a verdict."""

from collections.abc import Sequence

from roomwise.agents.answer import Verdict
from roomwise.tools.findings import Finding

_UNKNOWN = 0.5  # what can't be checked counts as neutral, so a bare scan never gets a glowing verdict
_FAULT = {None: 1.0, "minor": 1.0, "moderate": 2.0, "serious": 2.0}  # people notice a fault more than its absence
_SERIOUS_SHARE = 0.55  # a room with a blocked door isn't well arranged, however much else is right


def weigh(findings: Sequence[Finding]) -> Verdict | None:
    """Each criterion counts once, by its worst finding. Leaves each finding's share in its `weight`."""
    worst: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda f: (bool(f.missing), f.severity != "serious", f.score or 0)):
        if finding.weight:
            worst.setdefault(finding.criterion or id(finding), finding)
    if all(finding.missing for finding in worst.values()):
        worst = {}
    weights = {id(f): (f.weight or 0) * (_UNKNOWN if f.missing else _FAULT[f.severity]) for f in worst.values()}
    serious = {id(finding) for finding in worst.values() if finding.severity == "serious"}
    grave, total = sum(weights[key] for key in serious), sum(weights.values())
    if 0 < grave < _SERIOUS_SHARE * total:
        factor = _SERIOUS_SHARE / (1 - _SERIOUS_SHARE) * (total - grave) / grave
        weights = {key: weight * (factor if key in serious else 1) for key, weight in weights.items()}
    total = sum(weights.values())
    shares = dict.fromkeys(Verdict.model_fields, 0.0)
    for finding in findings:
        share = weights.get(id(finding), 0.0) / (total or 1)
        shares[finding.polarity] += share
        finding.weight = round(share, 4) or None
    positive, negative = round(shares["positive"], 3), round(shares["negative"], 3)
    return (
        Verdict(positive=positive, neutral=abs(round(1 - positive - negative, 3)), negative=negative) if total else None
    )
