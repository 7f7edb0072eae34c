"""Reads what advice must respect: "we're renting", "no budget", "the sofa stays".

What users say of themselves or their room lasts. A question's terms ("without holes") hold for that question alone.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from roomwise import wording
from roomwise.agents.planner.parser import Parser
from roomwise.ontology.lexicon import Mention
from roomwise.ontology.terms import Colour, Cue
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Constraints
from roomwise.tools.scene.naming import group
from roomwise.tools.scene.which import named, select

CHEAP = 2

_SENTENCE = re.compile(r"(?:[^.?!\n]|(?<=\d)\.(?=\d))+[.?!]*")  # "keep the 1.2 m rug" is one
_CLAUSE = re.compile(
    r"[,;:()—–]|\s-\s|(?<!anything)\sbut\s|\s(?:so|because|although|though)\s"
    r"|\s(?:and|as|since|when|while|given that|given)\s+(?=(?:I|I'?m|we|the|my|our|it|don'?t|keep|leave|no)\b)",
    re.I,
)


def _opening(words: str) -> re.Pattern[str]:
    """Matches a clause that starts so, after any small talk."""
    filler = r"and|but|so|also|oh|ok|okay|well|actually|now|just|please|sadly|unfortunately|since|as|because|btw"
    return re.compile(rf"\W*(?:(?:{filler})\W+)*(?:{words})\b", re.I)


_SUPPOSES = _opening(r"if|what if|suppose|imagine")
_ASKS = _opening(r"how|whats?|which|where|why|who|any|(?:is|are|am|[cw]ould|can|will|should|do|does|did)(?! not\b|'t)")
_STATES = _opening(
    r"I|I'?m|I'?ve|we|my|our|the|this|that|these|those|it|its|there|you|money|budget|landlord|landlady|both|all"
    r"|no|not|nothing|never|don'?t|do not|can'?t|cannot|keep|keeping|leave|stuck|only|anything but|hate|love|allergic"
    r"|renting|on a|as a|(?:living )?in a"
)
_SUBJECT = _opening("I|we")
_REQUESTS = re.compile(r"\b(?:how|whether|if|might|wonder\w*|looking for|ideas?|tips?|ways?|advice|options)\b", re.I)
_NOT_THEIRS = re.compile(
    r"\b(?:used to|moved out|he|she|his|her|their|people|(?:friend|sister|brother|cousin|neighbou?r)s?)\b", re.I
)
_TERSE = re.compile(
    r"(?!.*\b(?:for|are|room|decor\w*)\b)\S+(?:\s+\S+){0,3}", re.I
)  # "rental, tight budget, sofa stays"

# What stands before a cue, or after it.
_OWN = re.compile(r"\b(?:my|our|this)\s+(?:(?!in\b|on\b|for\b)[\w-]+\s+){0,2}$|\bas an?\s+$", re.I)
_DESCRIBES = re.compile(r"\b(?:look(?:s|ing)?|feels?|seems?|was|were|bought|got|built|made)(?:\s+\w+){0,2}\s+$", re.I)
_USES = re.compile(r"\b(?:with|use|using|only|just|rearrange)\s+$", re.I)
_HABIT = re.compile(r"\b(?:I|we)\s+(?:\w+ly\s+|always\s+)?$", re.I)
_THEIRS = re.compile(r"\s+(?:my|our|the)\b(?!\s+\w+\s+of\b)", re.I)
_PREPOSITION = re.compile(r"\b(?:on|in|under|by|near|beside|behind|against|next to|from|into)\b(?! place)", re.I)

_PRICES = ("cheap", "cheaply", "inexpensive", "affordable", "broke")  # as often said of a thing as of a budget
_NO_LIMIT = re.compile(
    r"\b(?:money|budget|cost)(?:'s| is|) ?(?:no|not an?|n'?t an?) (?:object|issue|problem|concern)\b"
    r"|\b(?:no (?:budget|spending) limit|unlimited budget)\b",
    re.I,
)


@dataclass
class _Clause:
    text: str
    stated: bool  # it gives the user's own case
    asked: bool
    cues: dict[str, Mention]

    def around(self, cue: Mention) -> tuple[str, str]:
        return self.text[: cue.start], self.text[cue.end :]

    def denied(self, means: str, reach: int = 5) -> Mention | None:
        """The cue, if a negation stands at most `reach` words before it."""
        no, cue = self.cues.get("not"), self.cues.get(means)
        between = self.text[no.end : cue.start].split() if no and cue and no.start < cue.start else None
        return cue if between is not None and len(between) <= reach and between[:1] != ["just"] else None

    def owns(self, means: str) -> bool:
        """As in "my rental" and "our tight budget", but not "my cheap futon"."""
        cue = self.cues[means]
        own = _OWN.search(self.around(cue)[0]) and not _NOT_THEIRS.search(self.text)
        return bool(own) and means in ("renting", "cheap") and cue.text.lower() not in _PRICES


def read(text: str, known: Constraints, parser: Parser, scene: Scene, passing: bool = False) -> Constraints:
    """`known`, with what the text adds for good; with `passing`, also what it adds for its own answer."""
    for clause in _clauses(text, parser):
        if not (clause.stated or passing):
            clause.cues = {means: cue for means, cue in clause.cues.items() if clause.owns(means)}
        if clause.cues:
            said = _works(clause) | _budget(clause, parser, scene) | _things(clause, known, parser, scene)
            known = known.model_copy(update=said)
    return known


def is_wish(text: str, parser: Parser) -> bool:
    """Whether it only says what may be suggested: "I hate plants" puts no plants in the room."""
    return all(
        ("hate" in clause.cues or clause.denied("want", reach=2) or "no_paint" in _works(clause))
        and not re.search(r"(?i)\b(my|our|the|this|these)\b(?! walls?$)", clause.text)
        for clause in _clauses(text, parser)
    )


def _clauses(text: str, parser: Parser) -> Iterator[_Clause]:
    for sentence in _SENTENCE.findall(text.replace("’", "'")):
        parts = [words for part in _CLAUSE.split(sentence) if (words := part.strip(" .?!"))]
        asking = False  # after a question's opening, a few loose words are more of the question
        for words in parts:
            asked = bool(_ASKS.match(words) or (len(parts) == 1 and "?" in sentence and not _SUBJECT.match(words)))
            asking |= asked
            states = _STATES.match(words) or (_TERSE.fullmatch(words) and not asking)
            doubtful = asked or _SUPPOSES.match(sentence) or _REQUESTS.search(words) or _NOT_THEIRS.search(words)
            links = reversed(parser.constraints.link(words, typos=False))
            cues = {cue.means: mention for mention in links if (cue := mention.get(Cue))}
            yield _Clause(words, bool(states and not doubtful), asked, cues)


def _works(clause: _Clause) -> dict[str, Any]:
    """Whether the user may drill and paint."""
    text, said = clause.text.lower(), dict[str, Any]()
    if "renting" in clause.cues:
        said["renting"] = not clause.denied("renting", reach=2)
    if clause.denied("drill") and not re.search(r"\b(there|has)\b", text):
        said["renting"] = True
    if "paint" in clause.cues and not re.search(r"\b(sure|know|decided|(an?|the|my) painting)\b", text):
        before, after = clause.around(clause.cues["paint"])
        banned = "not" in clause.cues and re.match(r"(?i)( the walls)? (is|isn't|not)\b", after)
        if (clause.denied("paint") or banned) and not re.search(r"(n't|not)( been)? painted", text):
            said["no_paint"] = True
        elif not clause.asked and {"can", "allowed"} & set(before.lower().split()[-2:]):
            said["no_paint"] = False
    return said


def _budget(clause: _Clause, parser: Parser, scene: Scene) -> dict[str, Any]:
    if _NO_LIMIT.search(clause.text):
        return {"budget": None}
    if not (cue := clause.cues.get("cheap") or clause.cues.get("free") or clause.denied("spend")):
        return {}
    word, (before, after) = cue.text.lower(), clause.around(cue)
    subjects, objects = (parser.parse(words, scene).nouns for words in (before, after))
    remark = word in _PRICES and (subjects or objects or _DESCRIBES.search(before))  # "the rug looks cheap"
    if (remark and clause.stated) or (word.startswith("what") and not _USES.search(before)):
        return {}
    modest = "cheap" in clause.cues or (
        word == "afford" and (objects or "new" in after)
    )  # not to afford a sofa isn't to have nothing
    return {"budget": CHEAP if modest else 0}


def _things(clause: _Clause, known: Constraints, parser: Parser, scene: Scene) -> dict[str, Any]:
    """What must stay, and what isn't wanted."""
    kept = clause.denied("change") or _keeping(clause)
    if not (cue := kept or clause.cues.get("hate") or clause.denied("want", reach=2)):
        return {}
    before, after = clause.around(cue)
    # The cue is left out, or "sofa stays" would be read as a misspelt name.
    parse = parser.parse(f"{before}, {_PREPOSITION.split(after)[0]}", scene)
    objects = [phrase.which for phrase in parse.nouns if phrase.is_object]
    if not kept:
        owned = re.match(r"(?i)\s+(my|our|these|this)\b", after)  # a complaint, not a ban
        kinds = {which.name for which in objects if not owned and (which.many or not named(scene, which.name))}
        return {"unwanted": known.unwanted | kinds | {c.id for m in parse.loose(Colour) if (c := m.get(Colour))}}
    ids = {thing.id for which in objects for thing in select(scene, which)[0] or named(scene, which.name)}
    if kept is clause.denied("keep"):
        return {"keep": known.keep - ids}
    walls = not objects and any(phrase.which.name == "wall" for phrase in parse.nouns)
    return {"no_paint": True} if walls else {"keep": known.keep | ids}


def _keeping(clause: _Clause) -> Mention | None:
    """Not in "should I keep the rug?", "I keep my books on the desk" or "I love the look of velvet"."""
    if not (cue := clause.cues.get("keep")):
        return None
    word, (before, after) = cue.text.lower(), clause.around(cue)
    habit = word == "keep" and _HABIT.search(before) and _PREPOSITION.search(after)
    return (
        None if (clause.asked and word != "keeping") or habit or (word == "love" and not _THEIRS.match(after)) else cue
    )


def acknowledge(old: Constraints, new: Constraints, scene: Scene) -> list[str]:
    """What has changed, as things that Roomwise will now do."""
    kept, freed = (
        group((scene.things[id] for id in sorted(ids) if id in scene.things), definite=True)
        for ids in (new.keep - old.keep, old.keep - new.keep)
    )
    kinds = scene.ontology.kinds
    names = (wording.plural(kinds[id].label) if id in kinds else id for id in sorted(new.unwanted - old.unwanted))
    unwanted = wording.listing(names, "or").replace("-", " ")
    promises = {
        "suggest nothing that needs a landlord's leave": new.renting and not old.renting,
        "leave paint out of it": new.no_paint and not old.no_paint and new.renting == old.renting,
        "allow for painting": (old.no_paint and not new.no_paint) or (old.renting and not new.renting),
        "stick to what costs nothing": new.budget == 0 != old.budget,
        "keep it cheap": new.budget == CHEAP != old.budget,
        f"leave {kept} alone": bool(kept),
        "stop counting the cost": new.budget is None and old.budget is not None,
        f"feel free to change {freed}": bool(freed),
        f"not suggest {unwanted}": new.unwanted > old.unwanted,
    }
    return [promise for promise, made in promises.items() if made]
