"""Puts what the user's documents state beside the answer to a question about a relation."""

import re

from roomwise import limits
from roomwise.agents.answer import Answer
from roomwise.kg.statements import DOCUMENT
from roomwise.tools import TOOLS
from roomwise.tools.documents import Relation, Role
from roomwise.tools.findings import Context, Finding

_MADE = r"(?:made|built|crafted|woven|constructed|upholstered|covered)"
_GOES = r"(?:go(?:es)?|pairs?|paired|works?|teams?|combines?|mix(?:es)?|looks?|sits?)(?: \w+){0,2}"
_USED = r"(?:used|go(?:es)?|belongs?|found|placed|put|works?|suits?)"
_TYPICAL = r"(?:typical|characteristic|common|hallmarks?|staples?|signatures?|associated|features|elements)"
# The first that finds a statement wins. X is the thing asked about, and the role is its end of the relation.
_FORMS: tuple[tuple[str, Relation | None, Role | None], ...] = (
    (
        rf"\b(?:what|which) (?:\w+ )?(?:is|are|can be) (?:\w+ly )?{_MADE} (?:of|from|out of|with|in) X",
        "madeOf",
        "object",
    ),
    (rf"\b(?:is|are|was|were) X {_MADE}\b", "madeOf", "subject"),
    (
        r"\b(?:what|which) (?:materials?|woods?|fabrics?|metals?) (?:is|are) (?:used |best )?(?:for|to make) X",
        "madeOf",
        "subject",
    ),
    (r"\b(?:what|which) (?:is|are) X (?:an? )?parts? of$", "partOf", "subject"),
    (r"\b(?:parts?|components?) (?:of|make up) X", "partOf", "object"),
    (r"\b(?:do|does) X (?:consist of|comprise)\b|\b(?:parts|components) (?:do|does) X have\b", "partOf", "object"),
    (
        rf"\b(?:what|which) styles? (?:is|are|does|do|uses?) X(?: (?:{_TYPICAL}|belong|suit)\b.*)?$",
        "typicalOf",
        "subject",
    ),
    (rf"\b(?:is|are) (?!the\b)X {_TYPICAL} (?:of|for|with)\b", "typicalOf", "subject"),
    (rf"\b{_TYPICAL} (?:of|for|in|with) X", "typicalOf", "object"),
    (r"\bwhat (?:defines|characteri[sz]es|makes(?: a room)?) X", "typicalOf", "object"),
    (rf"\b(?:do|does|can i) X {_GOES} with\b|\b(?:pair|team|combine|put) X with\b", "goesWith", None),
    (rf"\b{_GOES} with X|\b(?:complements?|match(?:es)?|suits?|flatters?|sets? off) X", "goesWith", None),
    (rf"\b(?:where|rooms?) (?:is|are|do|does|should|can|would) X (?:be )?{_USED}\b", "usedIn", "subject"),
    (r"\b(?:where|rooms?) (?:do|should|can|would) (?:i|you|we|people) (?:use|put|place) X", "usedIn", "subject"),
    (rf"\b{_USED}(?: well| best)? in X", "usedIn", "object"),
    (r"\b(?:notes?|documents?|docs|articles?|pdfs?|files?) (?:\w+ )?(?:says?|tell me) (?:about|of|on) X", None, None),
)
_NAME = r"(?:(?:an?|the|my|our|some) )?([\w' -]+?)"
_OWN = re.compile(r"\b(?:my|our|the|this)\b", re.I)
_PADDING = re.compile(r" (?:usually|typically|normally|often|mostly|commonly|generally|traditionally|please)\b")
_TAIL = re.compile(r" (?:style|design|look|decor|interiors?|in (?:my|our|the) .*|according to .*)$")


def cited(answer: Answer, question: str, context: Context) -> Answer:
    """With the sentences that bear on it. They replace a refusal, unless it is about the room's own things."""
    is_general = answer.status == "needs_input" and context.scene.is_blank and not _OWN.search(question)
    if not (is_general or (context.library and context.library.store.entries(DOCUMENT))):
        return answer
    stated = _stated(question, context)
    found = [f for f in stated if not f.missing and f.text.partition("” (")[0].lstrip("“") not in answer.text]
    if not found:
        if is_general and stated and not answer.findings:  # no room would help
            text = f"I don't know. If you add {stated[0].missing}, I'll quote them."
            return Answer(text=text, status="needs_input", findings=stated)
        return answer
    quotes = [f"  {finding.text}" for finding in found]
    if answer.status != "answered" and (context.scene.is_blank or not _OWN.search(question)):
        values = [value for finding in found if isinstance(finding.value, list) for value in map(str, finding.value)]
        text = "\n".join(["Your documents say:", *quotes])
        return Answer(text=text, value=list(dict.fromkeys(values)), findings=found)
    text = "\n".join([answer.text, "Your documents add:", *quotes])
    return answer.model_copy(update={"text": text, "findings": [*answer.findings, *found]})


def _stated(question: str, context: Context) -> list[Finding]:
    """The sentences; else one finding that says what is missing; or none, if no relation is asked for."""
    lacking: list[Finding] = []
    text = " ".join(re.sub(r"\b(what|where)['’]?s\b", r"\1 is", question.casefold()).strip(" ?!.").split())
    text = _PADDING.sub("", text)[-limits.LABEL_CHARS :]
    for form, relation, role in _FORMS:
        pattern = re.sub(r"X(?=$|\|)", lambda _: rf"{_NAME}(?=$|[,;:?.])", form).replace("X", _NAME)
        if (match := re.search(pattern, text)) and (name := _TAIL.sub("", match[match.lastindex or 0]).strip()):
            findings = TOOLS["stated"](context, {"name": name, "relation": relation, "role": role}, question)
            if not findings[0].missing:
                return findings
            lacking = lacking or findings
    return lacking
