import numpy as np
import pytest
import torch

from roomwise.errors import BadInput
from roomwise.models.layout import GROUPS, Classifier, Network, inputs
from roomwise.models.layout.cuts import long_walls
from roomwise.models.layout.networks import Labeller
from roomwise.models.layout.views import View
from roomwise.models.layout.walls import Ring
from roomwise.rooms.model import Room
from roomwise.training.layout import by_house, fitting, solving, train
from roomwise.training.layout.examples import example, labels
from roomwise.training.layout.generating import generate

ROOM = Room.of(
    {
        "type": "bedroom",
        "outline": [[0, 0], [6, 0], [6, 3.5], [0, 3.5]],
        "openings": [{"kind": "door", "start": [0, 0.2], "end": [0, 1]}],
        "objects": [
            {"label": "bed", "center": [2.25, 2.5, 0.25], "size": [1.5, 2, 0.5], "yaw": 180},
            {"label": "nightstand", "center": [3.3, 3.3, 0.25], "size": [0.4, 0.4, 0.5], "yaw": 180},
            {"label": "wardrobe", "center": [5.7, 0.5, 1], "size": [1, 0.6, 2], "yaw": 90},
            {"label": "drawer", "center": [5.7, 0.5, 0.2], "size": [0.5, 0.5, 0.2], "yaw": 90},
            {"label": "armchair", "center": [4.2, 1.7, 0.4], "size": [0.8, 0.8, 0.8]},
        ],
    }
)


def test_a_group_labels_the_wall_behind_it(ontology):
    names, found = labels(ontology), example(ROOM, ontology)
    assert {names[s.label]: s.point for s in found.stands} == pytest.approx({"bed": 2.25 + 3.5j, "wardrobe": 6 + 0.5j})
    shares = found.shares(ring := found.plan.ring, len(names))
    assert shares[ring.starts == 6, names.index("wardrobe")].tolist() == [[1, 0, 0]]
    assert shares[:, 0].sum() == pytest.approx(len(ring) - 2)


def test_a_long_wall_is_cut_at_the_ends_of_its_group(ontology):
    found = example(ROOM, ontology)
    cuts = sorted(wall.stops[found.cuts(wall) == 1].tolist() for wall in long_walls(found.plan.ring))
    assert cuts == [[3, 4.5, 6], [6]]


def test_generated_rooms_are_varied_and_repeatable(ontology):
    rooms = [generate(f"room-{n}", ontology) for n in range(200)]
    assert rooms[7] == generate("room-7", ontology)
    assert len({room.type for room in rooms}) >= 10
    assert {4, 5, 6, 8} <= {len(room.outline) for room in rooms}
    assert all(room.objects and room.openings[0].kind == "door" for room in rooms)


def test_no_house_is_on_both_sides_of_the_split():
    seen, held = by_house([Room(project=f"house {n % 60}") for n in range(200)])
    assert held and len(seen) + len(held) == 200
    assert not {room.project for room in seen} & {room.project for room in held}


def test_a_room_is_solved_once(ontology, tmp_path, monkeypatch):
    monkeypatch.setattr(solving, "user_cache_path", lambda _: tmp_path)
    [room] = solving.solved(["room-1"], ontology)
    assert example(room, ontology).stands
    monkeypatch.delattr(solving, "solve")
    assert solving.solved(["room-1"], ontology) == [room]


def test_training_names_the_data_that_it_lacks(tmp_path):
    with pytest.raises(BadInput, match="layouts/sweethome3d"):
        train(tmp_path, None)


@pytest.mark.filterwarnings("ignore")  # the exporter's
def test_a_room_is_learnt_whichever_way_it_is_read(ontology, tmp_path):
    found, names = example(ROOM, ontology), labels(ontology)
    fitting.fit([found] * 8, [found], names, tmp_path, epochs=250)
    ring, chances, parts = Classifier(tmp_path).label([found.plan])[0]
    wardrobe = names.index("wardrobe")
    assert chances.argmax(axis=1).tolist() == found.shares(ring, len(names)).sum(axis=2).argmax(axis=1).tolist()
    assert parts[ring.starts == 6, wardrobe, 0] > 0.8


@pytest.mark.filterwarnings("ignore")
def test_the_exported_network_agrees_with_torch_at_another_length(ontology, tmp_path):
    rings = Ring.of(ROOM), Ring.of(generate("room-2", ontology))
    sample, other = (inputs(ring, ring.surroundings(), np.ones(2, np.float32), View(3, True, 0.4)) for ring in rings)
    fitting.export(network := Labeller(4, 2).eval(), sample, tmp_path / GROUPS)
    expected = network(**{name: torch.from_numpy(values[None]) for name, values in other.items()})[0]
    assert len(rings[0]) != len(rings[1])
    assert Network(tmp_path / GROUPS)([other])[0] == pytest.approx(expected.exp().detach().numpy(), abs=1e-5)
