"""One photo as a room. What is found is `predicted`, and has no position or size."""

from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.models.encoder import Vectors
from roomwise.models.vision import gaze, siglip
from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.readers.impressions import attention, rating
from roomwise.readers.photos import things, whole
from roomwise.readers.photos.colours import Colours
from roomwise.readers.pictures import open_picture
from roomwise.rooms import colour
from roomwise.rooms.model import Item, Opening, Photo, Rating, Region, Room

_ALIKE = 12.0  # a colour difference
_NAMED_SPOTS = 4
_BLANK = 2.0  # the deviation of its greys, out of 255


class Sight(NamedTuple):
    picture: Image.Image  # upright, and at most limits.KEPT_PHOTO_SIDE long
    vector: Vectors  # its SigLIP2 embedding
    ontology: Ontology


def read(file: File, ontology: Ontology) -> Room:
    sight = _sight(file, ontology)
    type = whole.room_type(sight.vector, ontology)
    seen = things.find(sight.picture, type, ontology)
    colours = Colours(sight.picture, seen)
    shades = _shades(seen, colours)
    parts = [_part(thing, shade) for thing, shade in zip(seen, shades, strict=True)]
    floor = colours.extent("floor")
    facts = _predicted(
        type=type and type.label,
        style=whole.style(sight.vector, ontology) if seen else None,
        wall_color=colours.of_surface("wall"),
        floor_color=colours.of_surface("floor"),
        floor_material=floor and whole.floor_material(siglip.embed_pictures([things.crop(sight.picture, floor)])[0]),
    )
    objects, openings = ([part for part in parts if isinstance(part, model)] for model in (Item, Opening))
    room = Room.of(facts | {"objects": objects, "openings": openings, "surveyed": ()})
    ids = {Item: (item.id for item in room.objects), Opening: (opening.id for opening in room.openings)}
    regions = tuple(
        Region(
            label=thing.kind.label,
            box=tuple(round(side, 4) for side in thing.box),
            confidence=round(thing.score, 3),
            color=shade,
            shows=next(ids[part.__class__]),
        )
        for thing, shade, part in zip(seen, shades, parts, strict=True)
    )
    width, height = sight.picture.info["size"]
    photo = Photo(id=sha256(file.data).hexdigest()[:16], name=file.name, width=width, height=height, regions=regions)
    return room.model_copy(update={"photos": (_with_impressions(photo, sight),)})


def _with_impressions(photo: Photo, sight: Sight) -> Photo:
    """They are kept with the room, so that a question needs neither the pixels nor the networks."""
    (density,), regions = gaze.predict([sight.picture]), photo.regions
    ratings = tuple(Rating(dimension=id, score=score) for id, score in rating.scores(*sight).items())
    spots = tuple(
        spot.model_copy(update={"label": things.name_at(sight.picture, spot.x, spot.y, sight.ontology)})
        if spot.region is None and rank < _NAMED_SPOTS
        else spot
        for rank, spot in enumerate(attention.spots(density, regions))
    )
    return photo.model_copy(
        update={"regions": attention.attended(density, regions), "spots": spots, "ratings": ratings}
    )


def _sight(file: File, ontology: Ontology) -> Sight:
    picture = open_picture(file, limits.KEPT_PHOTO_SIDE)
    if min(picture.size) < limits.LEAST_PHOTO_SIDE:
        raise BadInput("the picture is too small or narrow to make anything out; give a photo of the room")
    if np.asarray(picture.convert("L")).std() < _BLANK:
        raise BadInput("the picture is blank; give a photo of the room")
    vector = siglip.embed_pictures([picture])[0]
    if other := whole.other_than_a_room(vector, ontology):
        instead = "give a photo from inside one that shows its walls or furniture, or describe it in words"
        raise BadInput(f"this looks like {other}, not a room; {instead}")
    return Sight(picture, vector, ontology)


def _shades(seen: list[things.Seen], colours: Colours) -> list[str | None]:
    """Things of one kind that differ only as light makes them, such as a pair of cushions, get one colour."""
    shades: list[str | None] = []
    for thing in seen:
        own = None if thing.kind.is_a("window", "mirror", "screen") else colours.of_thing(thing)
        fellows = (shade for other, shade in zip(seen, shades, strict=False) if shade and other.kind == thing.kind)
        shades.append(own and next((shade for shade in fellows if colour.difference(shade, own) < _ALIKE), own))
    return shades


def _part(thing: things.Seen, shade: str | None) -> Item | Opening:
    if thing.kind.id in ("door", "window"):
        return Opening(**_predicted(kind=thing.kind.id))
    return Item(**_predicted(label=thing.kind.label, color=shade))


def _predicted(**facts: object) -> dict[str, Any]:
    known = {field: value for field, value in facts.items() if value}
    return known | {"basis": dict.fromkeys(known, "predicted")}
