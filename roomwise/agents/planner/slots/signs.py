"""Questions on wayfinding signs. The tool finds the meanings and designs in them, since only the store knows those."""

import re

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan
from roomwise.agents.planner.slots.base import Builder, builds, step
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.tools.findings import Context
from roomwise.tools.signage.asked import Asked, meanings_in

_SIGNS = re.compile(r"(?i)\b(sign(s|age|post\w*)?|pictograms?|symbols?|icons?|letter\w*|wayfinding)\b")
_LIKELY = 0.1
_TURNED = ("hard", "difficult", "miss", "overlook", "apart", "distinct", "distinguish", "fail", "break", "too ")


def _signs(asks: str) -> Builder:
    def build(parse: Parse) -> Plan | None:
        return _plan(asks, parse) if _SIGNS.search(parse.text) or _goes_without_saying(asks, parse) else None

    return build


def _plan(asks: str, parse: Parse) -> Plan:
    # To "is the exit hard to see?", the tool's yes would mean the opposite.
    whether = parse.is_yes_no and not any(word in parse.text.lower() for word in _TURNED)
    return step("signs", asks=asks, about=parse.text, whether=whether)


def _goes_without_saying(asks: str, parse: Parse) -> bool:
    """A room, too, has contrast and rules, and a sofa can be easy to spot."""
    furniture = [kind for kind in parse.terms(Kind) if not kind.is_a("fitting")]
    return asks not in ("contrast", "rules") and bool(meanings_in(parse.text, parse.ontology) or not furniture)


def of_designs(parse: Parse, context: Context, ranked: list[tuple[str, float]]) -> Plan | None:
    """ "Is bold better than pastel?" is about signs if both are stored designs, and it names nothing in a room."""
    if parse.nouns or len(Asked(context, parse.text, False).designs()) < 2:
        return None
    likely = (intent for intent, probability in ranked if intent.startswith("sign-") and probability > _LIKELY)
    return _plan(next(likely, "better").removeprefix("sign-"), parse)


def is_far_fetched(intent: str, parse: Parse, context: Context) -> bool:
    """With a room in hand and no results on signs, a question that doesn't speak of them isn't about them."""
    if not intent.startswith("sign-") or context.scene.is_blank:
        return False
    is_said = _SIGNS.search(parse.text) or meanings_in(parse.text, parse.ontology)
    return not is_said and not Asked(context, parse.text, False).results()


def followed_up(last: str, fragment: str, ontology: Ontology) -> str | None:
    """The last question on signs, asked of the meaning that a fragment such as "the lift" names."""
    if not meanings_in(fragment, ontology):
        return None
    if not (old := meanings_in(last, ontology)):
        return f"{last.rstrip('?. ')}, for {fragment}?"
    return last[: old[0].start] + meanings_in(fragment, ontology)[0].text + last[old[0].end :]


for _asks in ("spotted", "confused", "better", "contrast", "rules"):
    builds(f"sign-{_asks}")(_signs(_asks))
