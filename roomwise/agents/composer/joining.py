"""Makes one answer of several."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from roomwise.agents.answer import Answer
from roomwise.agents.composer.lines import assumed, lifted, marked, one_of_each
from roomwise.tools.findings import Finding
from roomwise.tools.layout import telling


def joined(answers: Sequence[Answer]) -> Answer:
    """The parts of a reply to one message. Its value and verdict are those of the first question that has one."""
    if len(answers) == 1:
        return answers[0]
    direct = next((answer for answer in answers if answer.value is not None), answers[-1])
    judged = next((answer for answer in answers if answer.verdict), answers[-1])
    statuses = [answer.status for answer in answers if answer.findings] or [answers[-1].status]
    return Answer(
        text="\n".join(_numbered_through(answers)),
        status="answered" if "answered" in statuses else statuses[0],
        value=direct.value,
        unit=direct.unit,
        verdict=judged.verdict,
        quality=judged.quality,
        findings=[finding for answer in answers for finding in answer.findings],
        advice=[advice for answer in answers for advice in answer.advice],
        changes=[change for answer in answers for change in answer.changes],
    )


def _numbered_through(answers: Sequence[Answer]) -> Iterator[str]:
    """Each one's text, its proposals numbered on from the last one's, so that "the second one" names only one."""
    numbers = count(1)
    for answer in answers:
        yield re.sub(r"(?m)^  \d+\. ", lambda _: f"  {next(numbers)}. ", answer.text) if answer.advice else answer.text


def followed(answer: Answer, advice: Answer) -> Answer:
    """An answer that holds no advice, then advice on the whole room, with no line said twice."""
    asked = {finding.text for finding in answer.findings if finding.missing}
    lines = [line for line in answer.text.splitlines() if line not in asked] + advice.text.splitlines()
    return joined([answer, advice]).model_copy(update={"text": "\n".join(dict.fromkeys(lines))})


def grounded(answer: Answer, findings: Sequence[Finding]) -> Answer:
    """Advice, then the gravest finding of each sort."""
    if not (shown := [finding.model_copy(update={"weight": None}) for finding in one_of_each(findings)]):
        return answer
    lines = answer.text.splitlines()
    notes = [] if any(line.startswith("Assumed:") for line in lines) else assumed(shown)
    end = _end_of_advice(lines)
    lines[end:end] = ["How it stands now:", *marked(shown), *notes]
    known = {finding.text for finding in answer.findings}
    findings = [*answer.findings, *(finding for finding in shown if finding.text not in known)]
    return answer.model_copy(update={"text": "\n".join(lines), "findings": findings})


def with_layout(answer: Answer, layout: Finding) -> Answer:
    """A whole new layout, as the last piece of advice."""
    told, (advice,) = lifted([layout])
    lines = re.sub(r"(?m)^Try: ", "Try:\n  1. ", answer.text).splitlines()
    end = _end_of_advice(lines)
    option = f"  {len(answer.advice) + 1}. {advice.text}"
    lines[end:end] = ["Or lay it out afresh:", option, *telling.details(advice)]
    fields = {"text": "\n".join(lines), "findings": [*answer.findings, *told], "advice": [*answer.advice, advice]}
    return answer.model_copy(update=fields)


def _end_of_advice(lines: Sequence[str]) -> int:
    """After the last numbered line, and any that hang from it."""
    return max((n for n, line in enumerate(lines, 1) if re.match(r"  \d+\. | {5}", line)), default=len(lines))
