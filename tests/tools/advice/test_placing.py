import pytest

from roomwise.rooms.changes import Change, apply
from roomwise.rooms.model import Room
from roomwise.rooms.relations import holds
from roomwise.tools.placing import spots


@pytest.mark.parametrize(
    ("kind", "relation", "to"),
    [
        ("bookcase", "against", None),
        ("plant", "in_corner", None),
        ("table-lamp", "on", "nightstand-1"),
        ("artwork", "above", "bed-1"),
        ("rug", "under", "bed-1"),
        ("curtains", "against", "window-1"),
    ],
)
def test_each_kind_goes_where_it_belongs(context, bedroom, ontology, kind, relation, to):
    box = spots(context(bedroom).scene, ontology.kinds[kind].size, ontology.kinds[kind])[0]
    added = Change(op="add", target="new", fields={"label": kind, **vars(box)})
    scene = context(apply(bedroom, [added])).scene
    assert holds(scene, scene.things["new"], relation, scene.things.get(to))


def test_every_floor_spot_is_clear_and_inside(context, bedroom, ontology):
    scene, size = context(bedroom).scene, (0.8, 0.3, 1.8)
    shapes = [box.footprint for box in spots(scene, size, ontology.kinds["bookcase"])]
    assert len(shapes) > 2
    for shape in shapes:
        assert scene.floor.buffer(0.005).contains(shape)
        assert all(shape.intersection(thing.box.footprint).area < 0.005 for thing in scene.objects)


def test_no_spot_without_a_plan_or_without_room(context, bedroom, ontology):
    assert spots(context(Room()).scene, (1, 1, 1), ontology.kinds["desk"]) == []
    assert spots(context(bedroom).scene, (3, 2, 1), ontology.kinds["sofa"]) == []
