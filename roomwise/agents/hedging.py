"""Says what an answer owes to a photo, and what a photo can't give."""

import re

from roomwise import wording
from roomwise.agents.answer import Answer
from roomwise.rooms.merging import is_only_seen
from roomwise.rooms.scene import Scene
from roomwise.tools.ambience.inventory import kinds, some
from roomwise.tools.scene.naming import refer, the_photos

_METRES = re.compile(r"\b(size|shape|width|length|depth|height|area|where)", re.IGNORECASE)
_THIRDS = (("left", "middle", "right"), ("top", "", "bottom"))


def hedges(answer: Answer, intent: str, scene: Scene) -> list[str]:
    """Lines to end the answer with."""
    if not scene.room.photos or not answer.findings or answer.changes:
        return []
    missing = [finding for finding in answer.findings if finding.missing]
    if intent == "locate" and (places := _places([id for finding in missing for id in finding.objects], scene)):
        return places
    if intent == "look":
        shown = {swatch.hex for finding in answer.findings for swatch in finding.palette}
        return [f"That is as near as {the_photos(scene)} can show."] if shown & _seen_colours(scene) else []
    lines = []
    if unseen := _unseen([f.criterion for f in sorted(missing, key=lambda f: -(f.weight or 0)) if f.criterion], scene):
        lines.append(
            f"I can't see {wording.listing(unseen[:4], 'or')} in {the_photos(scene)}. "
            "If that is so of the whole room, it counts against it."
        )
    if answer.status == "needs_input" and any(_METRES.search(finding.missing or "") for finding in missing):
        if not scene.area:
            lines.append('A photo gives no metres. Tell me the size ("the room is 4 by 3 m"), or add a plan or a scan.')
        elif not any(thing.box for thing in scene.objects):
            lines.append("A photo gives no metres or positions. Tell me them, or add a plan or a scan.")
    elif answer.verdict or answer.advice:
        about = (scene.things[id].part for finding in answer.findings for id in finding.objects if id in scene.things)
        if any(map(is_only_seen, about)):
            lines.append(f"This goes by {the_photos(scene)}: I may have missed or misnamed things, or their colours.")
    return lines


def _seen_colours(scene: Scene) -> set[str]:
    parts = (scene.room, *scene.room.objects)
    fields = ((part, field) for part in parts for field in ("color", "wall_color", "floor_color"))
    return {getattr(part, field, "") for part, field in fields if part.basis_of(field) == "predicted"}


def _unseen(criteria: list[str], scene: Scene) -> list[str]:
    """What the unsettled criteria ask for, where the photos show none of it."""
    counts = (c for id in criteria if (c := scene.ontology.criteria[id]).measure == "how-many" and c.min and not c.max)
    wanted = (kinds(scene, criterion.subject[:1]) for criterion in counts if not scene.of(*criterion.subject))
    return list(dict.fromkeys(some(kind) for some_kinds in wanted for kind in some_kinds))


def _places(ids: list[str], scene: Scene) -> list[str]:
    lines = {}
    for photo in reversed(scene.room.photos):
        for region in (region for region in photo.regions if region.shows in ids):
            across, down = (_THIRDS[a][min(int(1.5 * (region.box[a] + region.box[a + 2])), 2)] for a in (0, 1))
            thing = scene.things[region.shows or ""]
            lines[thing] = f"In the photo, {refer(scene, thing)} {wording.be(thing.name)} at the {down} {across}."
    return [" ".join(line.split()) for line in lines.values()]
