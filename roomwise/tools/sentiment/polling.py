"""The `opinions` tool: what people like and dislike, ranked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from roomwise import wording
from roomwise.kg import opinions as stored
from roomwise.kg.opinions import Opinion
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key, stem
from roomwise.readers import opinions as reader
from roomwise.readers.opinions import aspects
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.sentiment import evidence
from roomwise.tools.sentiment.reading import FAMILY

By = Literal["aspect", "room", "project", "author"]

_QUOTES = 2
_PITHY = 160  # characters: a shorter quotation is preferred


@tool(FAMILY, quotes=True)
def opinions(
    context: Context,
    polarity: Annotated[Literal["positive", "negative"] | None, Field(description="Unset: both.")] = None,
    about: Annotated[tuple[str, ...], Field(description="Such as sofa, light or oak. Unset: everything.")] = (),
    room_type: Annotated[str | None, Field(description="Only on rooms of this type.")] = None,
    here: Annotated[bool, Field(description="Only on the given room.")] = False,
    name: Annotated[str | None, Field(description="Only from this author, or on this project or room.")] = None,
    source: Annotated[Literal["feedback", "chats"] | None, Field(description="Unset: both.")] = None,
    most: Annotated[int, Field(ge=1, le=50, description="How many to give.")] = 6,
    by: Annotated[By, Field(description="What to rank.")] = "aspect",
) -> Iterator[Finding]:
    """Ranks what people like or dislike in the stored feedback and chats, with counts and quotations."""
    ontology = context.scene.ontology
    said = _gathered(context, here, source)
    if name:
        said = [one for one in said if key(name) in map(key, names_of(one))]
    if about:
        tests = [_matcher(words, ontology) for words in about]
        said = [one for one in said if any(test(one) for test in tests)]
    untyped = []
    if room_type:
        if not (wanted := ontology.room_types.get(room_type) or ontology.room_type_of(room_type)):
            raise Unanswerable(f"I don't know the room type '{room_type[:60]}'.", missing="the type of room")
        types = {id for id, type in ontology.room_types.items() if type.is_a(wanted.id)}
        untyped = [one for one in said if not one.room_type and polarity in (None, one.polarity)]
        said = [one for one in said if one.room_type in types]
    groups: dict[str, list[Opinion]] = defaultdict(list)
    for opinion in said:
        groups[opinion.aspect if by == "aspect" else _name(opinion, by)].append(opinion)
    unnamed = [one for one in groups.pop("", ()) if polarity in (None, one.polarity)]
    counts = {aspect: sum(polarity in (None, one.polarity) for one in group) for aspect, group in groups.items()}
    ranked = sorted(filter(counts.get, groups), key=lambda aspect: (-counts[aspect], len(groups[aspect]), aspect))
    yield from (_finding(groups[aspect], polarity, by) for aspect in ranked[:most])
    notes = [] if ranked else ["I found no such opinion."]
    if rest := ranked[most:]:
        named = [f"{_name(groups[aspect][0], by)} ({counts[aspect]:,})" for aspect in rest[:8]]
        notes.append(f"Then: {wording.listing(named + [f'{len(rest) - 8:,} more'] * (len(rest) > 8))}.")
    if untyped:
        notes.append(f"I left out {wording.counted(len(untyped), 'remark')} on no particular type of room.")
    if unnamed:
        notes.append(f"I left out {wording.counted(len(unnamed), 'remark')} with no {by}.")
    if notes:
        yield Finding(text=" ".join(notes), source="the stored opinions", cites=evidence.cited([*said, *untyped]))


def names_of(opinion: Opinion) -> list[str]:
    first = (opinion.author or "").partition(" ")[0]
    return list(filter(None, (opinion.author, first, opinion.project, opinion.room_name, opinion.source)))


def _name(opinion: Opinion, by: By) -> str:
    """Empty if the opinion has none."""
    if by == "room" and opinion.room_name and opinion.project:
        return f"{opinion.room_name} ({opinion.project})"
    names = {"room": opinion.room_name or opinion.room_type, "project": opinion.project, "author": opinion.author}
    return names.get(by, evidence.subject(opinion)) or ""


def _gathered(context: Context, here: bool, source: str | None) -> list[Opinion]:
    store = context.library.store if context.library else None
    files = stored.in_files(store) if store and source != "chats" else []
    if here:
        return [one for one in files if one.is_on(context.scene)] + evidence.own(context) * (source != "feedback")
    chats = stored.standing(one for one in stored.in_chats(store) if one.room) if store and source != "feedback" else []
    if not (files or chats):
        raise Unanswerable("No opinions are stored yet. Add reviews or feedback, as text or a table.", "some feedback")
    return files + chats


def _matcher(words: str, ontology: Ontology) -> Callable[[Opinion], bool]:
    """By the ontology's term, so that "seating" finds a couch; else by the words of the sentence."""
    keys = {reader.key(target.term) for target in aspects.find(words, ontology)}
    kinds = [id.removeprefix("kind:") for id in keys if id.startswith("kind:")]

    def matches(opinion: Opinion) -> bool:
        if not keys:
            return set(map(stem, words.split())) <= {stem(word.strip(".,;:!?")) for word in opinion.sentence.split()}
        kind = ontology.kinds.get(opinion.aspect.removeprefix("kind:"))
        on = {opinion.aspect, *(reader.key(topic) for topic in evidence.topics(opinion, ontology))}
        return bool(keys & on or (kind and kind.is_a(*kinds)))

    return matches


def _finding(group: Sequence[Opinion], polarity: str | None, by: By) -> Finding:
    sides = {side: [one for one in group if one.polarity == side] for side in ("negative", "positive")}
    order = sorted(sides, key=lambda side: (side != polarity, -len(sides[side])))
    counts = (f"{len(sides[s]):,} {'for' if s == 'positive' else 'against'}" for s in order if sides[s])
    quotable = [_quotable(sides[side]) for side in order if sides[side] and polarity in (None, side)]
    quotes = [one for side in quotable for one in side[: _QUOTES // len(quotable)]]
    subject, tied = _name(group[0], by), not polarity and len(sides["positive"]) == len(sides["negative"])
    return Finding(
        question=f"What does {subject} say?" if by == "author" else f"What do people say of the {subject}?",
        text=f"{wording.capital(subject)}: {', '.join(counts)}. {' '.join(map(evidence.quoted, quotes))}",
        value=subject,
        polarity="neutral" if tied else quotes[0].polarity,
        source=f"{wording.listing(sorted({one.source for one in group})[:5])}; predicted by {group[0].model}",
        cites=evidence.cited(group),
    )


def _quotable(side: Sequence[Opinion]) -> list[Opinion]:
    best = sorted(side, key=lambda one: (len(one.sentence) > _PITHY, -one.confidence))
    return [one for n, one in enumerate(best[:20]) if all(one.sentence != other.sentence for other in best[:n])]
