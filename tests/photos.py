"""A room as the photo reader would give it, for tests that need no network."""

from hashlib import sha256

from roomwise.rooms.model import Photo, Region, Room


def photographed(name, *things, **facts):
    """`things` are pairs of a label and a colour."""

    def predicted(fields):
        known = {field: value for field, value in fields.items() if value}
        return known | {"basis": dict.fromkeys(known, "predicted")}

    objects = [predicted({"label": label, "color": color}) for label, color in things]
    room = Room.of(predicted(facts) | {"source": name, "surveyed": [], "objects": objects})
    regions = [Region(label=i.label, box=(0, 0.7, 0.3, 1), confidence=0.5, shows=i.id) for i in room.objects]
    photo = Photo(id=sha256(name.encode()).hexdigest()[:16], name=name, width=400, height=300, regions=regions)
    return room.model_copy(update={"photos": (photo,)})
