"""Questions on wayfinding signs. The tool finds the meanings and designs in them, since only the store knows those."""

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan
from roomwise.agents.planner.slots.base import Builder, builds, step
from roomwise.ontology.terms import Kind
from roomwise.tools.signage.asked import meanings_in

_TURNED = ("hard", "difficult", "miss", "overlook", "apart", "distinct", "distinguish", "fail", "break", "too ")


def _signs(asks: str) -> Builder:
    def build(parse: Parse) -> Plan | None:
        kinds = [kind for kind in parse.terms(Kind) if not kind.is_a("fitting")]
        is_signed = any(kind.is_a("sign") for kind in parse.terms(Kind)) or meanings_in(parse.text, parse.ontology)
        if kinds and not is_signed:  # "is the sofa easy to spot?"
            return None
        # To "is the exit hard to see?", the tool's yes would mean the opposite.
        whether = parse.is_yes_no and not any(word in parse.text.lower() for word in _TURNED)
        return step("signs", asks=asks, about=parse.text, whether=whether)

    return build


for _asks in ("spotted", "confused", "better", "contrast", "rules"):
    builds(f"sign-{_asks}")(_signs(_asks))
