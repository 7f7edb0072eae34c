"""A scan whose file has no true scale gets one when someone says how high the room is."""

from typing import Any

import numpy as np

from roomwise.rooms.model import Part, Room

UNSCALED = "unknown scale"  # what such a room's guess is `about`

_LENGTHS = {"outline", "center", "size", "start", "end", "width", "sill", "height"}


def at_height(room: Room, height: float) -> Room:
    """Any other room is returned as it is. So are the lengths that a person gave."""
    if not room.height or all(guess.about != UNSCALED for guess in room.guesses):
        return room
    factor = height / room.height

    def scaled(part: Part) -> dict[str, Any]:
        facts = part.model_dump(exclude_defaults=True)
        guessed = (field for field in _LENGTHS & facts.keys() if part.basis_of(field) != "stated")
        return facts | {field: np.round(np.multiply(facts[field], factor), 3).tolist() for field in guessed}

    parts = {"objects": [*map(scaled, room.objects)], "openings": [*map(scaled, room.openings)]}
    guesses = [guess for guess in room.guesses if guess.about != UNSCALED]
    return Room.of(scaled(room) | parts | {"height": room.height, "guesses": guesses})
