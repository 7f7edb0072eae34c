"""Where the eye goes in a room's photos, from the gaze that was predicted when they were read."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from roomwise import wording
from roomwise.ontology.terms import Criterion
from roomwise.rooms.model import Photo, Region, Spot
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.judging import check
from roomwise.tools.measures import Reading, measure, subjects
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.naming import found, group
from roomwise.tools.scene.which import Which, meant

_SOURCE = "Gaze predicted from the photo, by a model of people looking freely for three seconds"
_RIVAL = 0.4  # of the strongest draw's share
_CRITERIA = {"focal": ("focal-point",), "distracting": ("few-distractions", "few-rivals")}
_STAND_OUT = (
    "Set {} against a plain ground that is much lighter or darker, with clear space all round and a lamp near by."
)


class _Draw(NamedTuple):
    name: str
    share: float
    things: list[Thing]


@tool("gaze")
def attention(
    context: Context,
    asks: Literal["first", "last", "focal", "distracting"] = "first",
    thing: Which | None = None,
    whether: bool = False,
) -> Iterator[Finding]:
    """What people would notice first or last in the room's photos, whether it has a focal point, or what distracts.
    With `thing`, how much of the gaze that gets. With `whether`, the value is yes or no."""
    scene = context.scene
    if not (photos := _looked_at(scene)):
        raise Unanswerable("To say where the eye goes, I need a photo of the room. Add one, and ask again.", "a photo")
    if thing:
        finding, place = _of_things(scene, meant(scene, thing))
        verdict = {"value": place == 1 if asks == "focal" else place is not None, "unit": None}
        yield finding.model_copy(update=verdict) if whether else finding
        if asks == "focal" and place != 1 and not whether:
            yield _tip(_STAND_OUT.format(group(meant(scene, thing), definite=True)))
    elif asks == "last":
        yield _overlooked(scene, photos)
    elif asks == "first" or not any(_draws(scene, photo) for photo in photos):
        yield from (_first(scene, photo) for photo in photos)
    else:
        findings = [finding for id in _CRITERIA[asks] for finding in check(context, id)]
        faults = [finding for finding in findings if finding.polarity != "positive"]
        first, *rest = faults or findings
        value = bool(faults) == (asks == "distracting") if whether else None
        yield first.model_copy(update={"value": value, "unit": None, "criterion": None})
        yield from rest
        yield from (_tip(tip) for f in faults if (tip := scene.ontology.criteria[f.criterion or ""].guideline))


@measure("gaze", "share")
def strongest_draw(scene: Scene, criterion: Criterion) -> Iterator[Reading]:
    """In the photo that has the strongest. The criterion's `ignoring` can't be a focal point."""
    if photos := _looked_at(scene):
        draws = (d for p in photos for d in _draws(scene, p) if not any(t.is_a(*criterion.ignoring) for t in d.things))
        best = max(draws, key=lambda draw: draw.share, default=_Draw("anything", 0.0, []))
        yield Reading(best.share, best.things, {"draw": best.name})


@measure("gaze", None)
def rival_draws(scene: Scene, criterion: Criterion) -> Iterator[Reading]:
    """How many things pull about as hard as the strongest, in the photo with the most."""
    if photos := [draws for photo in _looked_at(scene) if (draws := _draws(scene, photo))]:
        rivals = max(([d for d in draws if d.share >= _RIVAL * draws[0].share] for draws in photos), key=len)
        names = wording.listing(dict.fromkeys(draw.name for draw in rivals))
        yield Reading(len(rivals), [thing for draw in rivals for thing in draw.things], {"draws": names})


@measure("gaze", "share")
def attention_on(scene: Scene, criterion: Criterion) -> Iterator[Reading]:
    """The share of gaze on the criterion's subjects, in the photo where it is greatest."""
    if photos := _looked_at(scene):
        ids = {thing.id for thing in subjects(scene, criterion)}
        regions = max(([r for r in photo.regions if r.shows in ids and r.attention] for photo in photos), key=_total)
        things = _shown(scene, *sorted(regions, key=lambda region: -(region.attention or 0)))
        yield Reading(_total(regions), things, {"found": group(things[:4], definite=True)})


def _looked_at(scene: Scene) -> list[Photo]:
    return [p for p in scene.room.photos if p.spots or any(region.attention for region in p.regions)]


def _draws(scene: Scene, photo: Photo) -> list[_Draw]:
    """The spots by what they lie on, strongest first. Two on one sofa are one draw."""
    regions, draws = dict(enumerate(photo.regions)), dict[object, _Draw]()
    for spot in photo.spots:
        region = None if spot.region is None else regions.get(spot.region)
        things = _shown(scene, region) if region else []
        if region and region.shows and not things:
            continue  # it has since been removed
        name = f"the {things[0].name if things else region.label}" if region else _unboxed(spot)
        before = draws.get(region or spot)
        draws[region or spot] = _Draw(name, spot.attention + (before.share if before else 0), things)
    return sorted(draws.values(), key=lambda draw: -draw.share)


def _unboxed(spot: Spot) -> str:
    return f"{f'the {spot.label}' if spot.label else 'something unnamed'} at the {spot.place}"


def _first(scene: Scene, photo: Photo) -> Finding:
    where = f"In {photo.name}" if len(scene.room.photos) > 1 else "Going by the photo"
    if not (draws := _draws(scene, photo)[:3]):
        return found(f"{where}, nothing stands out: the eye would wander.", None, source=_SOURCE)
    first, *rest = draws
    then = wording.listing(
        f"{'another' + d.name[3:] if d.name == first.name else d.name} ({d.share:.0%})" for d in rest
    )
    text = f"{where}, people would notice {first.name} first, with a predicted {first.share:.0%} of their gaze"
    things = [thing for draw in draws for thing in draw.things]
    return found(
        f"{text}; then {then}." if rest else f"{text}.", first.name.removeprefix("the "), None, things, source=_SOURCE
    )


def _overlooked(scene: Scene, photos: list[Photo]) -> Finding:
    shares: dict[Thing, float] = {}
    for region in (region for photo in photos for region in photo.regions):
        for thing in _shown(scene, region):
            shares[thing] = max(shares.get(thing, 0), region.attention or 0)
    if not (least := sorted(shares, key=lambda thing: shares[thing])[: min(3, len(shares) // 2)]):
        return found("I can make out too few things in the photo to say which are overlooked.", None, source=_SOURCE)
    text = f"Going by the photo, people would look least at {group(least, definite=True)}"
    share = f"a predicted {sum(shares[thing] for thing in least):.0%} of their gaze in all"
    return found(f"{text}, with {share}.", [thing.name for thing in least], None, least, source=_SOURCE)


def _tip(text: str) -> Finding:
    return Finding(text=text, advice=Advice(text=text))


def _of_things(scene: Scene, things: list[Thing]) -> tuple[Finding, int | None]:
    """Their share of gaze, and their place among the draws."""
    ids, name = {thing.id for thing in things}, group(things, definite=True)
    photo = max(_looked_at(scene), key=lambda photo: _total([r for r in photo.regions if r.shows in ids]))
    if not (regions := [region for region in photo.regions if region.shows in ids]):
        raise Unanswerable(f"I can't see {name} in the room's photos.", "a photo that shows it", ids)
    draws = _draws(scene, photo)
    place = next((n for n, draw in enumerate(draws, 1) if ids & {thing.id for thing in draw.things}), None)
    rank = f"the {wording.rank(place)}strongest draw" if place else "not among the things that draw the eye"
    text = f"A predicted {_total(regions):.0%} of gaze in the photo falls on {name}, which {wording.be(name)} {rank}"
    text += f"; {draws[0].name} comes first." if draws and place != 1 else "."
    return found(text, _total(regions), "share", things, source=_SOURCE), place


def _shown(scene: Scene, *regions: Region) -> list[Thing]:
    return list(dict.fromkeys(scene.things[r.shows] for r in regions if r.shows and r.shows in scene.things))


def _total(regions: list[Region]) -> float:
    return float(sum(region.attention or 0 for region in regions))
