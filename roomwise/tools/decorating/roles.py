"""The part that a thing or a style plays in a request: wanted, already had, only the setting, or shunned."""

import re

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Style

# What stands before a thing that is only the setting, or is ruled out; and after one that is settled.
_SETTING = re.compile(
    r"\b(?:(?:(?:go(?:es)?|works?|pairs?)(?: \w+)? with|match\w*|compl[ei]ment\w*|next to|beside|near|not|without"
    r"|instead of|besides|other than|keep\w*|love|no more|(?:don'?t|do not) want)"
    r"(?: (?!but\b|and\b|what\b|how\b|for\b|to\b|sure\b)[\w/']+){0,4}"
    r"|(?:already (?:have|got)|room with)(?: [\w/']+){0,4}) $",
    re.I,
)
_SETTLED = re.compile(r" (?:arrived|came|(?:is|are) (?:staying|coming)|(?:ha\w+ to )?stays?)\b", re.I)
_SHUNNED = re.compile(
    r"\b(without|not|don['’]?t|no|less|too|hate|avoid\w*|rid of|away from|(tired|sick|afraid) of|anything but)"
    r"\s+((?!but\b|sure\b|idea\b)\w+\s+){0,4}\W?$",
    re.I,
)
# What stands before, or after, the very thing that help is wanted with.
_WANTED = re.compile(
    r"\b(?:(?:help|advice|ideas?|suggestions?|recommendations?|tips|thoughts|opinions?|do|done|put|go)(?: me| us)?"
    r" (?:with|for|on|about|in|to)|\w*(?:decorat|styl|updat|choos|improv|replac|disguis|hid|plac|arrang)"
    r"(?:e|ing)"
    r"|(?:pick|dress|fill|fix|cover|add|get|need|want|paint|display|incorporate|pair|find|put|hang)(?:ing)?"
    r"(?: up| out)?"
    r"|(?:kind|type|sort|style|size|top) of|above|what|which|looking for|suggest|recommend|make)"
    r"(?: (?:an?|the|my|our|this|that|these|those|some))?(?: (?!(?:to|with|in|of|for|and|I|is|you)\b)[\w'-]+){0,2} $",
    re.I,
)
_TOPIC = re.compile(r" (?:\w+ )?(?:ideas?|suggestions?|help|advice|recommendations?|options?|dilemma|question)\b", re.I)
ON_ROOM = re.compile(r"\b(?:help|advice|ideas?|suggestions?)\b[^.?!]*\b(?:\w*room|apartment|studio|office)\b", re.I)
_PRONOUN = re.compile(r"\b(?:it|them|one|there)\b", re.I)
_HAD = re.compile(
    r"\b(?:(?:I|we)(?: only| just)? (?:have|own)|got|bought|added|redid)\b"
    r"(?:(?!\b(?:no|this|these|but|need|to|what)\b)[^.?!])*$",
    re.I,
)
_TAKEN_UP = re.compile(r"\b(?:with|for|put|hang|place|style|decorate|fill|make|use|on|in) (?:it|them)\b", re.I)


def is_aside(request: str, start: int, end: int) -> bool:
    """Whether the thing named there is only the setting, or is settled or ruled out."""
    return bool(_SETTING.search(request[:start]) or _SETTLED.match(request, end))


def is_had(request: str, start: int, end: int) -> bool:
    """Whether the thing named there is only listed among what the writer has, and not taken up again."""
    return bool(_HAD.search(request[:start])) and not (_TAKEN_UP.search(request, end) or is_wanted(request, start, end))


def is_wanted(request: str, start: int, end: int) -> bool:
    return bool(_WANTED.search(request[:start]) or _TOPIC.match(request, end))


def wished_styles(text: str, ontology: Ontology) -> list[Style]:
    mentions = (m for m in ontology.lexicon.link(text) if not _SHUNNED.search(text[: m.start]))
    return [style for mention in mentions if (style := mention.get(Style))]


def is_background(request: str, start: int, end: int) -> bool:
    """Whether the thing named there is only told of, while another sentence asks for help with the whole room."""
    plea = ON_ROOM.search(request)
    if not plea or is_wanted(request, start, end) or _PRONOUN.search(plea[0]):
        return False
    return bool(re.search(r"[.!]", request[end : plea.start()]))
