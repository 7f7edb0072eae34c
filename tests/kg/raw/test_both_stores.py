import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput, NotFound
from roomwise.kg.raw.examples import EXAMPLES


@pytest.fixture
def roomwise(address, bedroom):
    with Roomwise(address) as roomwise:
        roomwise.add(bedroom.model_copy(update={"name": 'Zoë\'s "nook" \\ a/b-c'}))
        yield roomwise


def test_the_examples_work_and_the_other_language_is_named(roomwise):
    for example in EXAMPLES:
        assert roomwise.query(**{roomwise.language: getattr(example, roomwise.language)}).rows, example.title
    with pytest.raises(BadInput, match="which takes"):
        roomwise.query(**{"cypher" if roomwise.language == "sparql" else "sparql": "x"})


def test_browsing_leads_from_a_room_to_the_ontology_and_back(roomwise, bedroom):
    [room] = roomwise.nodes('ZOË\'s "nook" \\ a/b-')
    assert (room.type, room.room, roomwise.nodes()) == ("room", roomwise.rooms()[0].id, [room])
    whole = roomwise.neighbours(room.id, 0, 100)
    assert (whole.properties["floor area"], whole.more) == ("14.28", False)
    assert sum(link.node.type == "element" for link in whole.links) == len(bedroom.objects) + len(bedroom.openings)
    page = roomwise.neighbours(room.id, 2, 4)
    assert (page.links, page.more) == (whole.links[2:4], True)
    bed = next(link.node for link in whole.links if link.node.label == "bed")
    kind, *_, back = roomwise.neighbours(bed.id).links
    assert (kind.relations, kind.node.type, back.node, back.outgoing) == (["is a"], "kind", room, False)
    assert bed in [link.node for link in roomwise.neighbours(kind.node.id, 0, 100).links]
    assert "sofa" in [node.label for node in roomwise.nodes("couch")]
    for missing in ("urn:nothing", "> } no IRI"):
        with pytest.raises(NotFound):
            roomwise.neighbours(missing)
