import gzip
import io
import re
import zipfile
from itertools import pairwise

import ifcopenshell.api
import numpy as np
import pytest
from ifcopenshell.api import aggregate, context, feature, geometry, project, root, spatial, style, unit
from ifcopenshell.util.shape_builder import ShapeBuilder

from benchmarks.readers import building_mismatches, buildings
from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import read, read_path, solids


class House:
    """A bedroom and a bathroom side by side, 4 m deep, and a study above the bedroom."""

    def __init__(self, schema="IFC4", metres=0.001, origin=(0, 0), spaces=True):
        self.ifc, self.metres, self.origin = project.create_file(schema), metres, origin
        root.create_entity(self.ifc, "IfcProject")
        if metres == 0.3048:
            length = unit.add_conversion_based_unit(self.ifc, "foot")
        else:
            length = unit.add_si_unit(self.ifc, "LENGTHUNIT", "MILLI" if metres == 0.001 else None)
        unit.assign_unit(self.ifc, [length])
        model = context.add_context(self.ifc, "Model")
        self.body = context.add_context(self.ifc, "Model", "Body", "MODEL_VIEW", model)
        ground = self.add("IfcBuildingStorey", "Ground", (0, 0, 0))
        self.add("IfcWall", "South", (-0.2, -0.2, 0), (7.6, 0.2, 2.5))
        north = self.add("IfcWall", "North", (-0.2, 4, 0), (7.6, 0.2, 2.5))
        self.add("IfcWall", "West", (0, 0, 0), (4, 0.2, 2.5), yaw=90)
        middle = self.add("IfcWall", "Middle", (4.2, 0, 0), (4, 0.2, 2.5), yaw=90)
        glass = self.add("IfcCurtainWall", "East", (7.25, 0, 0), yaw=90)
        panes = [
            self.add("IfcPlate", "Pane", (7.25, a, 0), (b - a - 0.05, 0.02, 2.5), yaw=90)
            for a, b in pairwise((0, 2, 4.05))
        ]
        aggregate.assign_object(self.ifc, panes, glass)
        self.fill(middle, "IfcDoor", (4.2, 1, 0), (0.8, 0.2, 2), 90).OperationType = "SINGLE_SWING_LEFT"
        self.fill(north, "IfcWindow", (0.5, 4, 0.9), (1.2, 0.2, 1.2), 0)
        if spaces:
            for name, at, width in (
                ("Bedroom", (0, 0, 0), 4),
                ("Bad", (4.2, 0, 0), 3),
                ("Study", (0, 0, 2.5), 4),
                ("Roof", (0, 0, 5), 7),
            ):
                self.add("IfcSpace", "1", at, (width, 4, 2.5)).LongName = name
        sofa = self.add("IfcFurniture", "M_Sofa:1830mm:1234", (1, 1, 0), (1.8, 0.8, 0.4), (1.8, 0.2, 0.8))
        paint = style.add_style(self.ifc, "Velvet")
        style.add_surface_style(
            self.ifc, paint, attributes={"SurfaceColour": {"Name": None, "Red": 1.0, "Green": 0.0, "Blue": 0.0}}
        )
        style.assign_representation_styles(self.ifc, sofa.Representation.Representations[0], [paint])
        spatial.assign_container(self.ifc, [sofa], ground)
        self.add("IfcFurniture", "Wardrobe", (2.5, 3.4, 0), (1.2, 0.6, 2))
        self.add("IfcFurniture", "Desk", (1, 1, 2.5), (1.2, 0.6, 0.7))
        self.add("IfcSanitaryTerminal", "Model 7", (5, 0, 0), (0.4, 0.7, 0.8)).PredefinedType = "TOILETPAN"
        self.add("IfcBuildingElementProxy", "Survey point", (1, 3, 0), (0.1, 0.1, 0.1))

    def add(self, sort, name, at, *sizes, yaw=0):
        entity = root.create_entity(self.ifc, sort, name=name)
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = solids.axes(yaw).T, np.add(at, (*self.origin, 0))
        geometry.edit_object_placement(self.ifc, entity, matrix)
        if sizes:
            build = ShapeBuilder(self.ifc)
            blocks = [
                build.extrude(build.rectangle(size[:2]), size[2]) for size in np.divide(sizes, self.metres).tolist()
            ]
            geometry.assign_representation(self.ifc, entity, build.get_representation(self.body, blocks))
        return entity

    def fill(self, wall, sort, at, size, yaw):
        hole, filling = (self.add(one, sort, at, size, yaw=yaw) for one in ("IfcOpeningElement", sort))
        feature.add_feature(self.ifc, hole, wall)
        feature.add_filling(self.ifc, hole, filling)
        return filling

    @property
    def data(self):
        return self.ifc.to_string().encode()


def ifczip(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("house.ifc", data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("schema", "metres", "origin", "pack"),
    [("IFC4", 0.001, (0, 0), ifczip), ("IFC4X3", 0.3048, (0, 0), gzip.compress), ("IFC4", 1, (5e5, 6e6), bytes)],
)
def test_rooms_with_their_furniture_doors_and_windows(schema, metres, origin, pack, ontology):
    rooms = {room.name: room for room in read(pack(House(schema, metres, origin).data), "house", ontology)}
    assert {name: (room.type, round(room.floor_area, 2), room.height) for name, room in rooms.items()} == {
        "Bedroom": ("bedroom", 16, 2.5),
        "Bad": ("bathroom", 12, 2.5),
        "Study": ("office", 16, 2.5),
    }
    held = {name: {item.kind: item for item in room.objects} for name, room in rooms.items()}
    assert [sorted(held[name]) for name in ("Bedroom", "Bad", "Study")] == [["sofa", "wardrobe"], ["toilet"], ["desk"]]
    sofa, wardrobe = held["Bedroom"]["sofa"], held["Bedroom"]["wardrobe"]
    assert (sofa.label, sofa.size, sofa.color, sofa.material) == ("Sofa", (1.8, 0.8, 0.8), "#ff0000", "velvet")
    assert (sofa.yaw, wardrobe.yaw, wardrobe.color, held["Bad"]["toilet"].yaw) == (0, 180, None, 0)
    assert (held["Study"]["desk"].center[2], held["Study"]["desk"].basis_of("yaw")) == (0.35, "assumed")
    openings = {
        name: {o.id: (round(o.span, 1), o.sill, o.swing) for o in room.openings} for name, room in rooms.items()
    }
    assert openings["Bedroom"] == {"door-1": (0.8, 0, "in"), "window-1": (1.2, 0.9, None)}
    assert openings["Bad"] == {"door-1": (0.8, 0, "out"), "glazing-1": (4, 0, None)}
    assert "lighting" not in rooms["Bedroom"].surveyed


def test_without_spaces_the_walls_give_the_rooms(ontology):
    rooms = [room for room in read(House(spaces=False).data, "house.ifc", ontology) if room.outline]
    assert sorted(room.floor_area for room in rooms) == pytest.approx([12, 16], rel=0.02)
    assert {room.basis_of("outline") for room in rooms} == {"predicted"}


def test_a_space_with_no_shape_keeps_its_furniture(ontology):
    house = House()
    attic = house.add("IfcSpace", "Attic", (0, 0, 9))
    spatial.assign_container(house.ifc, [house.add("IfcFurniture", "Bed", (0, 0, 9))], attic)
    [room] = [room for room in read(house.data, "house.ifc", ontology) if room.name == "Attic"]
    assert (room.outline, [item.kind for item in room.objects]) == (None, ["bed"])


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        ("damaged or cut short", lambda data: data[: len(data) // 2]),
        ("parts of it are missing", lambda data: re.sub(rb"#\d+=IFCCARTESIANPOINT\(.*", b"", data)),
        ("STEP model", lambda data: data.replace(b"'IFC4'", b"'AUTOMOTIVE_DESIGN'")),
        ("no rooms", lambda data: ifcopenshell.file().to_string().encode()),
    ],
)
def test_refusals_are_one_line_with_no_noise(cause, spoil, ontology, capfd):
    with pytest.raises(BadInput, match=f"^house.ifc: .*{cause}"):
        read(spoil(House().data), "house.ifc", ontology)
    assert capfd.readouterr() == ("", "")


def test_a_parser_that_takes_too_long_is_stopped(ontology, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_SECONDS", 0.01)
    with pytest.raises(TooLarge, match="wasn't read within"):
        read(House().data, "house.ifc", ontology)


def test_real_models_hold_what_they_were_counted_to_hold(data, ontology):
    wrong = [building_mismatches(read_path(path, ontology), expected) for path, expected in buildings(data)]
    assert wrong == [[], [], []]
