"""Questions on what people have said: "what do guests dislike about the bedrooms?"."""

import re
from typing import Any

from roomwise import wording
from roomwise.agents.answer import Answer
from roomwise.agents.chat import rooms
from roomwise.agents.chat.state import State
from roomwise.kg import opinions as stored
from roomwise.ontology.lexicon import key
from roomwise.readers import opinions as reader
from roomwise.readers.opinions import aspects
from roomwise.tools import TOOLS
from roomwise.tools.sentiment.polling import names_of

_CALLERS = r"(?:guest|client|customer|reviewer|visitor|tenant|resident|respondent|review|comment|survey)s?|feedback"
_AGAINST = (
    r"dislik\w+|hat(?:e[sd]?|ing)|complain\w*|critici[sz]\w+|moan\w*|gripes?|grumbl\w+|unhapp\w+|annoy\w*|bother\w*"
    r"|negative\w*|worst|problems?|issues?|disappoint\w*|dissatisf\w+|bad|wrong"
)
_FOR = (
    r"lik(?:e[sd]?|ing)|lov(?:e[sd]?|ing)|enjoy\w*|prais\w+|appreciat\w+|compliment\w*|happy"
    r"|happiest|satisfied|pleased|positive\w*|favou?rites?|best|rave"
)
_SAY = r"say\w*|said|think|thought|feel|felt|mention\w*|writ\w+|wrote|rate|make of|opinions?"
_VIEW = rf"(?:{_AGAINST}|{_FOR}|{_SAY})\b"
_ASKS = re.compile(
    r"\W*(?:(?:and|so|ok|please|can you|could you),? )*"
    r"(?:what|whats|which|who|how|why|do|does|did|are|is|were|was|have|has|any"
    r"|show|list|summari[sz]e|tell|give|rank|top)\b",
    re.I,
)
_WHO = re.compile(
    rf"\b(?:do|does|did|have|has|are|were|is)(?:n['’]?t)? (?P<who>(?:[\w'’.-]+ ){{1,4}}?)"
    rf"(?:not |most |really )?{_VIEW}",
    re.I,
)
_ON_FILE = re.compile(
    rf"\b(?:{_CALLERS})['’]?s? (?:\w+ ){{0,2}}{_VIEW}"
    rf"|\b(?:{_AGAINST}) (?:\w+ )?(?:guest|client|customer|visitor|tenant)s\b"
    r"|\b(?:complaints|praise|reviews|(?:the|guests?|clients?|customers?)['’]? (?:feedback|comments))\b"
    r"|\b(?:most|least) (?:liked|disliked|loved|hated|praised|complained)"
    rf"|\b(?:which|what) (?:{_CALLERS}) (?:is|are|seems?|was|were|has|have) (?:\w+ ){{0,2}}{_VIEW}"
    rf"|\b(?:{_CALLERS}) (?:finds?|found)\b"
    r"|\b(?:have|has|with|got|gave|given|left) (?:\w+ )?feedback\b",
    re.I,
)
_PEOPLE = re.compile(r"\b(?:people|every(?:one|body)|any(?:one|body)|they|users|others)\b", re.I)
_OWN = re.compile(r"(?:I|we) (?:\w+ )?", re.I)
_NOT_A_POLL = re.compile(
    r"\b(?:would|will|should|could (?:I|we)|can (?:I|we)"
    r"|how (?:do|to) (?:I|we)|like to|feel like)\b",
    re.I,
)
_DENIES = re.compile(r"\b(?:not|least|never)\b|n['’]?t (?:\w+ ){0,2}(?:like|love|enjoy)", re.I)
_GOES_ON = re.compile(r"\W*(?:and|(?:and )?(?:what|how) about)\b(?P<rest>(?: [\w'’-]+){1,4})\W*", re.I)
_TOPIC = re.compile(r"\b(?:about|of|on|in|with) (.+?)\W*$", re.I)
_VAGUE = re.compile(
    r"\b(?:most|it|them|here|things?|place|general|feedback|reviews?|comments?"
    r"|all|hotel|stay|home|house|project)\b",
    re.I,
)
_BY = {
    "room": re.compile(r"\b(?:which|what) (?:of (?:my|our|the) )?(?:\w+ )?(?:\w*rooms?|kitchens?)\b(?! colou?r)", re.I),
    "project": re.compile(r"\b(?:which|what) (?:of (?:my|our|the) )?(?:project|home|house)s?\b", re.I),
    "author": re.compile(r"^\W*who\b|\bwhich (?:of (?:my|our|the) )?(?:guest|client|customer|tenant)s?\b", re.I),
}
_WHO_FEELS = re.compile(r"\W*who(?:['’]s)? (?:[\w'’]+ ){0,3}(?:complain|(?:un)?happ[iy]|(?:dis)?like|hate|love)", re.I)
_FINDS = re.compile(r"\b(?:finds?|found|think (?:is|are)|says? (?:is|are)) (?P<what>(?:\w+ ){0,2}\w+)\W*$", re.I)
_HERE = re.compile(r"\b(?:this|my) (?:\w*room|kitchen|place|space)\b|\b(?:here|about it|of it)\b", re.I)


def answer(state: State, text: str) -> Answer | None:
    """None for any other question."""
    memory = state.memory
    last, memory.poll = memory.poll, None
    more = _GOES_ON.fullmatch(text)
    if last and more and (scope := _scope(state, more["rest"])):
        places = ("room_type", "here", "name") if scope.keys() - {"about"} else ()
        arguments = {name: value for name, value in last.items() if name not in places} | scope
    elif (asked := _arguments(state, text)) is not None:
        arguments = asked
    else:
        return None
    findings = TOOLS["opinions"](state.context, arguments, text)
    for finding in findings:
        state.on_finding(finding)
    memory.poll, memory.question, memory.waiting, memory.findings = arguments, None, False, findings[:2]
    ranked = [finding for finding in findings if finding.value]
    lines = [_lead(arguments, [str(finding.value) for finding in ranked])] * bool(ranked)
    lines += [f"  {n}. {finding.text}" if finding.value else finding.text for n, finding in enumerate(findings, 1)]
    lines += ["Assumed: a model read each sentence rightly; check the quotations."] * bool(ranked)
    value = [str(finding.value) for finding in ranked]
    if findings[0].missing:
        return Answer(text=findings[0].text, status="needs_input", findings=findings)
    return Answer(text="\n".join(lines), value=value, findings=findings)


def _arguments(state: State, text: str) -> dict[str, Any] | None:
    found, on_file = _WHO.search(text), _ON_FILE.search(text) or _WHO_FEELS.match(text)
    if not (_ASKS.match(text) or (on_file and len(text.split()) < 7 and "?" in text)) or _NOT_A_POLL.search(text):
        return None
    if not (found or on_file) or len(text.split()) > 20:
        return None
    who = found["who"] if found else ""
    has_files = bool(state.agent.library.store.entries(stored.FEEDBACK))
    is_own = _OWN.fullmatch(who) and re.search(r"\b(?:like|dislike|love|hate|(?:say|said) about)\b", text)
    of_files = on_file and (has_files or re.search(rf"\b(?:{_CALLERS})\b", who, re.I))
    # With no feedback, "what do people think of grey walls?" is a question on design.
    of_people = _PEOPLE.search(who) and (has_files or not _TOPIC.search(text))
    authors = (one.author for one in stored.in_files(state.agent.library.store) if one.author and who)
    if not (is_own or of_files or of_people or any(key(who) in (key(a), key(a.split()[0])) for a in set(authors))):
        return None
    scope = _scope(state, text)
    if is_own:
        scope |= {"source": "chats", "here": not state.scene.is_blank}
    elif of_files and has_files:
        scope["source"] = "feedback"
    if by := next((name for name, pattern in _BY.items() if pattern.search(text)), None):
        scope["by"] = by
    if finds := _FINDS.search(text):  # "which rooms do clients find too dark?"
        scope |= _found(state, finds["what"])
    against, favours = (bool(re.search(rf"\b(?:{words})\b", text, re.I)) for words in (_AGAINST, _FOR))
    if against != favours and not (scope.get("about") and re.match(r"\W*(?:do|does|did|are|is|how)\b", text, re.I)):
        scope["polarity"] = "negative" if against != bool(_DENIES.search(text)) else "positive"
    return scope


def _found(state: State, words: str) -> dict[str, Any]:
    """The aspect and the feeling of a description, read as a client's own would be."""
    read = reader.read(f"The room is {words}.", state.scene.ontology, state.context.encoder)
    return next(
        ({"about": [one.label], "polarity": one.polarity} for _, one in read if one.aspect != "aspect:room"), {}
    )


def _scope(state: State, text: str) -> dict[str, Any]:
    """Which rooms, whose words, and on what."""
    ontology, scope = state.scene.ontology, dict[str, Any]()
    names = {name for one in stored.in_files(state.agent.library.store) for name in names_of(one)}
    plain = (name for name in names if not _is_generic(state, name))
    spoken = (name for name in plain if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I))
    stored_rooms = [(scene, words) for scene, words in rooms.meant(state, text) if not _is_generic(state, words)]
    if stored_rooms:
        rooms.enter(state, stored_rooms[0][0])
        scope["here"], text = True, text.replace(stored_rooms[0][1], "room")
    elif name := max(spoken, key=len, default=None):
        scope["name"], text = name, re.sub(re.escape(name), "them", text, flags=re.I)
    if _HERE.search(text) and not state.scene.is_blank:
        scope["here"] = True
    elif type := ontology.room_type_of(re.sub(rf"(?i)\b(?:{_CALLERS}) (?!(?:bed)?rooms?\b)", "", text)):
        scope["room_type"] = type.id
    targets = (target for target in aspects.find(text.rstrip("? "), ontology) if not aspects.is_room(target.term))
    if about := [target.term.label for target in targets]:
        scope["about"] = about
    elif not scope and (topic := _TOPIC.search(text)) and not (_VAGUE.search(topic[1]) or aspects.find(text, ontology)):
        scope["about"] = [re.sub(r"(?i)^(?:the|my|our) ", "", topic[1])]
    return scope


def _is_generic(state: State, name: str) -> bool:
    """Such as "bedroom" or "guest", which mean more than the one room or author that is called so."""
    ontology = state.scene.ontology
    type = ontology.room_type_of(name)
    is_word = re.fullmatch(rf"{_CALLERS}|the|rooms?|.", name, re.I) or _PEOPLE.fullmatch(name)
    return bool(is_word or (type and key(type.label) == key(name)))


def _lead(arguments: dict[str, Any], subjects: list[str]) -> str:
    polarity, by = arguments.get("polarity"), arguments.get("by")
    first = wording.listing(subject if by else f"the {subject}" for subject in subjects[:3])
    if by == "author":
        noun = {"negative": "complaints", "positive": "praise"}.get(polarity or "", "remarks")
        return f"{'Most' if subjects[1:] else 'All the'} {noun} came from {first}."
    verb = {"negative": "disliked", "positive": "liked"}.get(polarity or "", "spoken of")
    return f"Most {verb}: {first}." if subjects[1:] else f"This is what is said of {first}."
