"""A room with its gaps filled by labels: the stored ones, or else guesses made on the spot."""

from collections.abc import Iterable, Iterator, Mapping

from roomwise import wording
from roomwise.kg.labels import nodes, records
from roomwise.kg.labels.model import CATEGORY, STYLE, SURE, TYPE, Guess, Node
from roomwise.kg.store import Store
from roomwise.rooms.model import LABELLED, Part, Room
from roomwise.rooms.scene import Scene
from roomwise.tools.classify import shipped
from roomwise.tools.findings import Context, Finding

FIELDS = {TYPE: "type", STYLE: "style", CATEGORY: "kind", nodes.MATERIAL: "material"}  # of the room file
_FAINT = 0.35
_ON_THE_SPOT = 12  # objects; more would slow a plain question

Guesses = dict[tuple[str, str], Guess]  # by an object's id or "room", and a field


def stored(scene: Scene, store: Store | None) -> Guesses:
    """Those that hold for the room as it is here, which may be ahead of the store."""
    found: Guesses = {}
    if not (store and scene.room.id):
        return found
    for entry in store.entries(records.KIND, citing=scene.room.id):
        predicate = records.Shelf.of(entry).predicate
        by_digest = {held.digest: held.guess for held in records.read(store, entry)}
        lacking = (node for node in nodes.of_room(scene, predicate) if not node.values)
        found |= {_key(node, predicate): by_digest[node.digest] for node in lacking if node.digest in by_digest}
    return found


def identified(context: Context, predicate: str) -> Finding | None:
    """The room's type or style as a guess, however doubtful. None if it is stated, or there is nothing to go by."""
    scene = Scene(context.scene.room.unlabelled(), context.scene.ontology)
    (node,) = nodes.of_room(scene, predicate)
    if not shipped.is_for(node, predicate):
        return None
    guess = stored(scene, context.library.store if context.library else None).get(_key(node, predicate))
    if not guess or (guess.review and node.known):
        (guess,) = shipped.guesses([node], predicate, scene.ontology, context.encoder)
        if guess.review and node.known:  # telltale furniture then decides, as it does for the rules
            guess = shipped.weighed(node, node.known, scene.ontology, context.encoder)
    name, doubt = guess.value.text, guess.confidence < SURE
    what = wording.a(name) if predicate == TYPE else f"{name} in style"
    clue = "what is in it" if predicate == TYPE else "its colours, materials and furniture"
    lead = "It may be" if doubt else "It looks to be"
    lead = "Nothing stands out, but it may be" if guess.confidence < _FAINT else lead
    return Finding(
        tool="classify",
        text=f"{lead} {what}. That is a guess from {clue}: {sureness(guess)}.",
        value=name,
        confidence=guess.confidence,
        source=f"the {guess.model} model, version {guess.version}",
    )


def labelled(room: Room, guesses: Mapping[tuple[str, str], Guess]) -> Room:
    """With each guess that isn't doubtful as a `predicted` field."""

    def update(part: Part, id: str | None) -> dict[str, object]:
        fields = {field: one.value.text for (key, field), one in guesses.items() if key == id and not one.review}
        basis, sources = dict.fromkeys(fields, "predicted"), dict.fromkeys(fields, LABELLED)
        return {**fields, "basis": part.basis | basis, "sources": part.sources | sources}

    if all(one.review for one in guesses.values()):
        return room
    objects = tuple(item.model_copy(update=update(item, item.id)) for item in room.objects)
    return room.model_copy(update=update(room, "room") | {"objects": objects})


def filled(context: Context) -> tuple[Scene, Guesses]:
    """No model is loaded for a room whose type and objects are known."""
    scene = context.scene
    guesses = stored(scene, context.library.store if context.library else None)
    for predicate in (CATEGORY,) if scene.type else (CATEGORY, TYPE):
        lacking = [n for n in nodes.of_room(scene, predicate) if shipped.is_for(n, predicate)]
        lacking = [node for node in lacking if _key(node, predicate) not in guesses][:_ON_THE_SPOT]
        made = shipped.guesses(lacking, predicate, scene.ontology, context.encoder)
        guesses |= {_key(node, predicate): one for node, one in zip(lacking, made, strict=True)}
    room = labelled(scene.room, guesses)
    return scene if room is scene.room else Scene(room, scene.ontology), guesses


def admit(findings: Iterable[Finding], scene: Scene, guesses: Guesses, advised: bool = False) -> list[str]:
    """Adds to each finding the guesses that it rests on, and returns them all."""

    def rested_on(objects: Iterable[str], is_judged: bool) -> Iterator[str]:
        keys = [*[("room", "type")] * is_judged, *((id, field) for id in objects for field in ("kind", "material"))]
        for id, field in keys:
            if (one := guesses.get((id, field))) and not one.review:
                what = one.value.text if field == "material" else wording.a(one.value.text)
                yield f"that the {scene.things[id].name if id in scene.things else id} is {what} ({sureness(one)})"

    said = [*rested_on((), advised)]
    for finding in findings:
        finding.assumptions += (own := [*rested_on(finding.objects, bool(finding.criterion))])
        said += own
    return list(dict.fromkeys(said))


def sureness(guess: Guess) -> str:
    return f"{min(guess.confidence, 0.99):.0%} sure"


def _key(node: Node, predicate: str) -> tuple[str, str]:
    return node.id or "room", FIELDS[predicate]
