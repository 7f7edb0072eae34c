"""What each sort of plan is like. One that has no row is a plain question of fact."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Traits:
    unread: bool = False  # nothing was made of it, though it may still be a call for help
    stands: bool = False  # no other reading replaces it, whatever its answer
    changes: bool = False  # it orders or supposes a change
    proposes: bool = False  # its advice takes the place of the last, even if it has none
    picks_colours: bool = False
    of_one_room: bool = False  # with no room, no guideline answers it
    kept: bool = False  # its answer stays when advice on the whole room follows
    each: bool = False  # it may give one value for each of several things
    it: Literal["first", "all", "pair", "asked"] = "first"  # which of its answer's things a pronoun then means


_TRAITS = {
    **dict.fromkeys(("greet", "off-topic", "shopping", "unclear", "unknown"), Traits(unread=True)),
    **dict.fromkeys(("foreign", "other-room"), Traits(stands=True)),
    **dict.fromkeys(("pick_colour", "weigh_colours", "suggest_palette"), Traits(picks_colours=True)),
    **dict.fromkeys(("check", "how-to", "match", "restyle"), Traits(kept=True)),
    **dict.fromkeys(("look", "size"), Traits(each=True, it="all")),
    **dict.fromkeys(("compare", "distance"), Traits(it="pair")),
    "advise": Traits(proposes=True, kept=True),
    "edit": Traits(changes=True),
    "find": Traits(it="all"),
    "fit": Traits(kept=True, it="asked"),
    "identify": Traits(of_one_room=True),
    "judge": Traits(proposes=True, of_one_room=True, kept=True),
    "layout": Traits(stands=True, proposes=True),
    "locate": Traits(each=True),
    "seats": Traits(it="asked"),
    "what-if": Traits(stands=True, changes=True, proposes=True),
}


def traits_of(intent: str) -> Traits:
    return _TRAITS.get(intent, Traits())
