"""A question on someone's words, such as 'Is this review positive? "Lovely bed, grim light."' They aren't stored."""

import re

from roomwise.agents import composer
from roomwise.agents.answer import Answer
from roomwise.agents.chat.state import State
from roomwise.tools import TOOLS

_QUOTED = re.compile(r"""["“](.+)["”]|(?<!\w)['‘](.+)['’](?!\w)|:\s+(.+)""", re.S)


def answer(state: State, text: str) -> Answer | None:
    """None for any other question."""
    quoted = _QUOTED.search(text)
    asked = _QUOTED.sub("", text).strip()
    if not quoted or not asked or state.intent(asked) != "sentiment":
        return None
    words = next(filter(None, quoted.groups())).strip("\"'“”‘’")
    findings = TOOLS["sentiment"](state.context, {"text": words}, asked)
    for finding in findings:
        state.on_finding(finding)
    state.memory.findings = findings[:2]
    if findings[0].missing:
        return Answer(text=findings[0].text, status="needs_input", findings=findings)
    return Answer(text="\n".join(["This is how it reads:", *composer.marked(findings)]), findings=findings)
