"""What has been said of one room, and how far that counts in a verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from roomwise import wording
from roomwise.kg import opinions as stored
from roomwise.kg.opinions import Notebook, Opinion
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Quality
from roomwise.readers import opinions
from roomwise.readers.opinions.aspects import ROOM, Aspect
from roomwise.tools import criteria
from roomwise.tools.criteria import OVERALL
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import known, tool
from roomwise.tools.scene.which import named
from roomwise.tools.sentiment.reading import FAMILY

MOST_SHARE = 0.25  # of a verdict, however many people speak: words never outvote the measurements
_ASPECT_SHARE = 0.15
_ASPECTS_SHOWN = 6


def own(context: Context) -> list[Opinion]:
    """The user's standing opinions on the room, from its description and its chats. The latest is last."""
    scene, library = context.scene, context.library
    described = [
        opinion.model_copy(update={"source": "the room's description", "things": things_of(opinion, context)})
        for sentence in scene.room.remarks
        for _, opinion in opinions.read(sentence, scene.ontology, context.encoder)
    ]
    notebook = context.notebook or (library and Notebook(library.store))
    return stored.standing([*described, *(notebook.on(scene) if notebook else ())])


def things_of(opinion: Opinion, context: Context) -> tuple[str, ...]:
    sort, _, id = opinion.aspect.partition(":")
    if opinion.things or sort != "kind":
        return tuple(id for id in opinion.things if id in context.scene.things)
    return tuple(thing.id for thing in named(context.scene, id))


def topics(opinion: Opinion, ontology: Ontology) -> list[Aspect]:
    """Those that it is on: an opinion of a lamp is one of the light too."""
    sort, _, id = opinion.aspect.partition(":")
    kind, aspects = ontology.kinds.get(id) if sort == "kind" else None, ontology.terms(Aspect)
    itself = {"aspect": id, "colour": "colours", "style": "decor"}.get(sort)
    return [aspect for aspect in aspects.values() if aspect.id == itself or (kind and kind.is_a(*aspect.kind))]


def subject(opinion: Opinion) -> str:
    return ROOM if opinion.aspect == f"aspect:{ROOM}" else opinion.label


def quoted(opinion: Opinion) -> str:
    return f"“{opinion.sentence}” ({origin(opinion)})"


def origin(opinion: Opinion) -> str:
    return ", ".join(filter(None, (opinion.author, opinion.date, opinion.source, opinion.place)))


def cited(some: Iterable[Opinion]) -> list[str]:
    return sorted({id for opinion in some if (id := opinion.source_id or opinion.room)})


def told(opinion: Opinion) -> Finding:
    """As a finding that counts in no verdict."""
    return _finding([opinion], opinion.things, 0)


@tool(FAMILY, quotes=True)
def testimony(context: Context, quality: str) -> Iterator[Finding]:
    """What chats, feedback and the room's description say that bears on a quality, weighted for its verdict."""
    scene, ontology = context.scene, context.scene.ontology
    judged = known(ontology.qualities, quality, "quality")
    heard = [one for one in stored.in_files(context.library.store) if one.is_on(scene)] if context.library else []
    said = [one for one in (*own(context), *heard) if _bears_on(one, judged, ontology)]
    by_aspect: dict[str, list[Opinion]] = defaultdict(list)
    for opinion in said:
        by_aspect[opinion.aspect].append(opinion)
    if not (groups := sorted(by_aspect.values(), key=len, reverse=True)[:_ASPECTS_SHOWN]):
        return
    share = min(MOST_SHARE, _ASPECT_SHARE * len(groups))
    budget = _measured(context, judged) * share / (1 - share)
    counted = sum(map(len, groups))
    for group in groups:
        for polarity in ("negative", "positive"):
            if side := [one for one in group if one.polarity == polarity]:
                weight = budget * sum(one.confidence for one in side) / counted
                yield _finding(side, things_of(side[0], context), weight)


def _bears_on(opinion: Opinion, quality: Quality, ontology: Ontology) -> bool:
    parts = {quality.id, *(part.on for part in quality.depends_on)}
    return quality.id == OVERALL or any(parts.intersection(topic.quality) for topic in topics(opinion, ontology))


def _measured(context: Context, quality: Quality) -> float:
    """The weight of the criteria that could be checked."""
    weights = context.scene.ontology.weights(quality).items()
    return sum(weight for rule, weight in weights if any(not f.missing for f in criteria.check(context, rule)))


def _finding(side: Sequence[Opinion], things: Sequence[str], weight: float) -> Finding:
    best = max(side, key=lambda one: one.confidence)
    verb = "liked" if best.polarity == "positive" else "disliked"
    count = f", in {len(side):,} remarks" if len(side) > 1 else ""
    return Finding(
        question=f"What do people say of the {subject(best)}?",
        tool=FAMILY,
        text=f"The {subject(best)} {wording.be(subject(best))} {verb}{count}: {quoted(best)}",
        polarity=best.polarity,
        objects=list(things),
        weight=weight or None,
        source=f"{origin(best)}; predicted by {best.model}, {best.confidence:.0%} sure",
        cites=cited(side),
    )
