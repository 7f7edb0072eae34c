"""What-ifs and orders: finds the part of a sentence that changes the room, and the question that is left."""

import re
from dataclasses import replace
from itertools import pairwise

from pydantic import ValidationError

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan, Step
from roomwise.agents.planner.slots.base import builds
from roomwise.agents.planner.slots.clauses import Clause
from roomwise.errors import BadInput, explain
from roomwise.ontology.lexicon import Mention, key
from roomwise.ontology.terms import Colour, Cue, Kind, Quality
from roomwise.tools.editing import Edit

_BEFORE_NOUNS = {"the", "a", "an", "my", "our", "this", "any", "wall", "same", "light"}
_WHETHER = {"me", "us", "know", "check", "see", "ask", "say", "tell", "sure"}  # "tell me if the sofa is blue"
_QUESTION = re.compile(
    r"[?;]|[.!]\s|,?\s+(?:then\s+)?(?=(?:how|what|which|would|will|could)\b)"
    r"|,\s*(?:then\s+)?(?=(?:is|are|does|do|can|where|am)\b)|\s(?=(?:does|is (?:it|there|the))\b)",
    re.I,
)
# "Would [adding a rug] help?", "would [a rug] make it cosier?"
_AS_SUBJECT = re.compile(
    r"\b(?:would|will|does|could)\s+((?:\w+ing|an?|another|some|more)\s.+?)\s+"
    r"(?:help|make|improve|be|give|free|leave|block|open up|fix)\b",
    re.I,
)
_WITH = re.compile(r"\b(?:would|will)\b(?!.*\b(?:go|work|clash|match|pair|fit|do)\b).*?\b(with\b|(?=without))", re.I)
_LOOSE_IF = re.compile(r"\bwhat about(?= \w+ing (the|my|an?)\b)|^say(?= (I|we|the)\b)", re.I)
_JOINT = re.compile(r"\s*(?:,\s*)?(?:\band\b|\bthen\b|\bbut\b|,)\s*", re.I)
_SPEAKER = re.compile(r"\s*(i|we|you)\b", re.I)
_UNDONE = re.compile(r"(n['’]t|\b(dont|cant|cannot|not|never|why|where))\b", re.I)
_WONDERS = re.compile(r"\b(can|do|shall) (i|we)\b|\b(i|we) (could|should|would|may|might|want|plan)|\bmaybe\b", re.I)
_MEASURES = re.compile(r"\bhow (much|many)\b|\b(colou?r|walk|enough|free|space)", re.I)
_SPACING = re.compile(r"\b(gap|distance|clearance|fit)\b", re.I)
_CHOICE = re.compile(r"\bor\b(?! (not|so|leave|keep)\b)", re.I)  # "white or grey?" supposes neither
_IT = re.compile(r"\b(it|they)\b", re.I)


def supposition(parse: Parse) -> tuple[list[Edit], str] | None:
    """The edits that a question supposes, and what it then asks: "" if that is only "what would happen?"."""
    for cut, start, end in _spans(parse):
        if edits := _edits(parse, start, end):
            return edits, _remainder(parse, cut, end, edits[-1])
    return None


def _spans(parse: Parse) -> list[tuple[int, int, int]]:
    """For each stretch that may suppose something: where its opening words, its clauses and its end lie."""
    opened = [(m.start, m.end) for m, _ in parse.cues("suppose") if _WHETHER.isdisjoint(parse.words_before(m.start, 1))]
    opened += [m.span() for m in _LOOSE_IF.finditer(parse.text)]
    if within := _WITH.search(parse.text):
        opened.append(within.span(1))
    spans = []
    for cut, start in opened:
        question = _QUESTION.search(parse.text, start)
        spans.append((cut, start, question.start() if question else len(parse.text)))
    if subject := _AS_SUBJECT.search(parse.text):
        spans.append((subject.start(1), *subject.span(1)))
    return spans


def _remainder(parse: Parse, start: int, end: int, last: Edit) -> str:
    outside = [m for m in parse.mentions if not start <= m.start < end]
    measures = bool(_SPACING.search(f"{parse.text[:start]} {parse.text[end:]}")) or any(
        cue.slot in ("attribute", "relation") or cue.means in ("far", "close")
        for mention in outside
        for cue in mention.terms
        if isinstance(cue, Cue)
    )
    before, after = parse.text[:start].rstrip(" ,"), parse.text[end:].lstrip(" ,?;.!")
    if not (measures or any(m.get(Kind) or m.get(Quality) for m in outside) or _MEASURES.search(f"{before} {after}")):
        return ""
    if not _QUESTION.match(parse.text, end) and after:  # the change was the subject: "would [that] help?"
        quality = next((m.text for m in outside if m.get(Quality)), None)
        return f"would the room be {quality}?" if quality else ""
    text = after if len(after.split()) > 2 else before
    if measures and not any(m.get(Quality) for m in outside) and last.op != "remove":
        text = _IT.sub(f"the {last.new or last.thing.name}".replace("-", " "), text, count=1)
    return text.rstrip(" ?") + "?"


def _verbs(parse: Parse, start: int, end: int) -> list[tuple[Mention, str]]:
    verbs: list[tuple[Mention, str]] = []
    for mention, cue in sorted(parse.cues("edit"), key=lambda pair: pair[0].start):
        before = parse.words_before(mention.start, 1)
        if not start <= mention.start < end or _BEFORE_NOUNS.intersection(before):
            continue
        joined = not verbs or _JOINT.search(parse.text, verbs[-1][0].end, mention.start)
        adjoins = verbs and parse.text[verbs[-1][0].end : mention.start].split() in ([], ["to"], ["and"])
        if adjoins and verbs[-1][1] in ("put", "add"):  # "try moving…"
            verbs.pop()
        elif not joined:
            continue
        verbs.append((mention, cue.means))
    return verbs


def _unglued(parse: Parse) -> Parse:
    """There is no wall light in "paint the walls light grey"."""
    mentions = list(parse.mentions)
    for index, (mention, following) in enumerate(pairwise(parse.mentions)):
        head, _, last = mention.text.rpartition(" ")
        if head and last.lower() == "light" and following.get(Colour) and following.start == mention.end + 1:
            places = [cue for cue in parse.ontology.cues.values() if cue.slot == "place" and cue.label == key(head)]
            kinds = [kind for kind in [parse.ontology.kind_called(head)] if kind]
            mentions[index] = Mention(mention.start, mention.start + len(head), head, tuple(places or kinds))
    return replace(parse, mentions=mentions)


def _edits(parse: Parse, start: int, end: int) -> list[Edit]:
    if _CHOICE.search(parse.text, start, end):
        return []
    parse = _unglued(parse)
    verbs = _verbs(parse, start, end)
    starts = [mention.start for mention, _ in verbs] + [end]
    clauses = [(mention.end, stop, verb) for (mention, verb), stop in zip(verbs, starts[1:], strict=True)]
    lead = Clause(parse, start, starts[0])
    if any(p.is_object or p.which.name in ("wall", "floor", "ceiling") for p in lead.phrases):
        if verbs and not _JOINT.search(parse.text, lead.phrases[-1].end, starts[0]):
            clauses[0] = (start, *clauses[0][1:])  # "the bed was moved…"
        elif not _SPEAKER.match(lead.text):
            clauses.insert(0, (start, starts[0], ""))
    edits: list[Edit] = []
    try:
        for first, last, verb in clauses:
            for clause in _split(Clause(parse, first, last, verb)):
                it = edits[-1].thing if edits else None
                for edit in replace(clause, it=it).edits():
                    if edits and edits[-1].op == "add" and edit.thing is it and edit.op in ("move", "set"):
                        said = edit.model_dump(
                            exclude_defaults=True, exclude={"op", "thing"}
                        )  # "buy a lamp and put it…"
                        edit = Edit.model_validate(dict(edits.pop()) | said)
                    edits.append(edit)
    except ValidationError as error:
        raise BadInput(f"That change can't be made: {explain(error)}") from None
    return edits


def _split(clause: Clause) -> list[Clause]:
    """One verb may serve twice: "paint the walls navy and the ceiling white"."""
    for joint in _JOINT.finditer(clause.parse.text, clause.start, clause.end):
        left, right = clause.part(clause.start, joint.start()), clause.part(joint.end())
        said = left.phrases and left.part(left.phrases[0].end).text.strip()
        if said and right.phrases and left.edits() and right.edits():
            return [left, *_split(right)]
    return [clause]


def _plan(intent: str, parse: Parse, edits: list[Edit]) -> Plan | None:
    quality = next(iter(parse.terms(Quality)), None)
    return Plan(intent, (Step("what_if", {"edits": edits, "quality": quality and quality.id}),)) if edits else None


@builds("what-if")
def _what_if(parse: Parse) -> Plan | None:
    supposed = supposition(parse)
    return _plan("what-if", parse, supposed[0] if supposed else _ordered(parse)[1])


def _ordered(parse: Parse) -> tuple[str, list[Edit]]:
    """The words before the first verb, and the edits from there on; none if they are forbidden or only discussed."""
    verbs = _verbs(parse, 0, len(parse.text))
    start = verbs[0][0].start if verbs else 0
    if not verbs or _UNDONE.search(parse.text, 0, start):
        return "", []
    return parse.text[:start], _edits(parse, start, len(parse.text))


@builds("edit")
def _edit(parse: Parse) -> Plan | None:
    """What is only supposed is never stored, whatever the classifier made of it."""
    if supposition(parse):
        return _what_if(parse)
    opening, edits = _ordered(parse)
    wonders = _WONDERS.search(opening) or ("?" in parse.text and not re.search(r"\byou\b", opening, re.I))
    return _plan("what-if" if wonders else "edit", parse, edits)
