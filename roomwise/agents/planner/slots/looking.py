"""Questions that a room's photos answer: where the eye goes, and how it is rated."""

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan
from roomwise.agents.planner.slots.base import Builder, builds, step
from roomwise.ontology.lexicon import Lexicon

_PICTURE = ("photo", "picture", "image", "pic", "shot")  # "in this photo" names nothing in the room


def _attention(asks: str) -> Builder:
    def build(parse: Parse) -> Plan:
        things = [p for p in parse.things(None) if p.is_object and p.known]
        things = [p for p in things if not (p.head.text.lower() in _PICTURE and "in" in parse.words_before(p.start, 2))]
        if not things:
            return step("attention", asks=asks, whether=parse.is_yes_no or parse.text.lower().startswith("any"))
        foremost = "first" in parse.text.lower().split()
        return step("attention", asks="focal" if foremost else asks, thing=things[0].which, whether=parse.is_yes_no)

    return build


for _intent, _asks in {"notice": "first", "overlook": "last", "focal": "focal", "distract": "distracting"}.items():
    builds(_intent)(_attention(_asks))


@builds("impression")
def impression(parse: Parse) -> Plan:
    names = Lexicon((name, d) for d in parse.ontology.dimensions.values() for name in (d.label, *d.synonyms))
    return step("impressions", dimensions=[mention.terms[0].id for mention in names.link(parse.text)])
