"""The parts that every sort of answer is made of."""

from collections.abc import Iterable, Sequence

from roomwise import wording
from roomwise.tools.findings import Advice, Finding, Polarity
from roomwise.tools.layout import telling

MARKS: dict[Polarity, str] = {"negative": "-", "neutral": "~", "positive": "+"}


def marked(findings: Iterable[Finding]) -> list[str]:
    return [f"  {MARKS[finding.polarity]} {finding.text}" for finding in findings]


def gravest_first(finding: Finding) -> tuple[bool, int, bool, float]:
    return (
        bool(finding.missing),
        list(MARKS).index(finding.polarity),
        finding.severity != "serious",
        -(finding.weight or 0),
    )


def one_of_each(findings: Iterable[Finding], shown: Sequence[Finding] = ()) -> list[Finding]:
    """Those shown, and the gravest from each tool that they leave out, so that no sort of evidence goes unheard."""
    heard, others = {finding.tool for finding in shown}, dict[str, Finding]()
    for finding in sorted(findings, key=gravest_first):
        if finding.weight and not finding.missing and finding.tool not in heard:
            others.setdefault(finding.tool, finding)
    return sorted([*shown, *others.values()], key=gravest_first)


def lifted(findings: Sequence[Finding]) -> tuple[list[Finding], list[Advice]]:
    """The findings without their proposals, and the proposals."""
    plain = [finding.model_copy(update={"advice": None}) for finding in findings]
    return plain, [finding.advice for finding in findings if finding.advice]


def numbered(advice: Sequence[Advice]) -> list[str]:
    return [line for n, one in enumerate(advice, 1) for line in (f"  {n}. {one.text}", *telling.details(one))]


def assumed(findings: Iterable[Finding]) -> list[str]:
    assumptions = list(dict.fromkeys(assumption for finding in findings for assumption in finding.assumptions))
    assumptions = assumptions if len(assumptions) <= 4 else [*assumptions[:3], "other typical values"]
    return [f"Assumed: {wording.listing(assumptions)}."] if assumptions else []
