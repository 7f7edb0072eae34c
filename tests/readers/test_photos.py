import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from roomwise import Roomwise, readers
from roomwise.errors import BadInput
from roomwise.readers.photos import things
from roomwise.readers.photos.colours import Colours
from roomwise.rooms import colour
from roomwise.server import create_app

GPS, ORIENTATION = 0x8825, 0x0112


def encoded(picture, format="JPEG", **options):
    picture.save(data := io.BytesIO(), format, **options)
    return data.getvalue()


@pytest.fixture
def bedroom_photo(data):
    return Image.open(data / "vision/photos-room-type/images/18_bedroom.jpg")


def test_a_phones_photo_joins_a_stored_room_upright_and_without_its_location(bedroom_photo):
    exif = Image.Exif()
    exif[ORIENTATION], exif[GPS] = 6, {1: "N", 2: (51.0, 30.0, 0.0)}
    sideways = encoded(bedroom_photo.rotate(90, expand=True), exif=exif, comment="12 Elm Road")
    with Roomwise() as roomwise:
        roomwise.add({"name": "den", "area": 12, "wall_color": "sage"})
        client = create_app(roomwise).test_client()
        reply = client.post("/api/v1/rooms", data={"file": (io.BytesIO(sideways), "a.jpg"), "to": "den"})
        (room,) = reply.json["rooms"]
        (photo,) = room["photos"]
        path = f"/api/v1/rooms/{room['id']}/photos/{photo['id']}"
        kept = client.get(path).data
        assert client.delete(path).status_code == 204
        assert client.get(path).status_code == 404
        assert not roomwise.room("den").objects
    assert (room["type"], room["wall_color"], room["area"]) == ("bedroom", "sage", 12)
    assert {"bed", "table lamp"} <= {item["label"] for item in room["objects"]}
    assert all(item["basis"]["label"] == "predicted" and "size" not in item for item in room["objects"])
    assert (photo["width"], photo["height"]) == Image.open(io.BytesIO(kept)).size == bedroom_photo.size
    assert not Image.open(io.BytesIO(kept)).getexif()
    assert b"Elm" not in kept


def page_of_text():
    page = Image.new("RGB", (600, 800), "white")
    lines = "Quarterly figures, with notes on the accounts and the year ahead.\n" * 30
    ImageDraw.Draw(page).text((30, 30), lines, "black", font_size=18)
    return page


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (Image.new("RGB", (400, 300), "white"), "blank"),
        (Image.new("RGB", (8, 8)), "too small"),
        (page_of_text(), "a document, not a room"),
    ],
)
def test_a_picture_of_no_room_is_refused(ontology, picture, words):
    with pytest.raises(BadInput, match=words):
        readers.read(encoded(picture, "PNG"), "a.png", ontology)


def test_a_warm_bulb_does_not_repaint_the_walls(data):
    pixels = np.asarray(Image.open(data / "vision/photos-room-type/images/18_bathroom.jpg").convert("L").convert("RGB"))
    warm, blue = (Image.fromarray((pixels * tint).astype(np.uint8)) for tint in ([0.9, 0.78, 0.6], [0.5, 0.7, 1]))
    assert colour.lch(Colours(warm, []).of_surface("wall")).chroma < colour.GREY_CHROMA
    assert colour.basic_name(Colours(blue, []).of_surface("wall")) == "blue"


def test_a_bare_wall_holds_nothing(ontology):
    assert things.find(Image.new("RGB", (400, 300), "#d8d4cc"), None, ontology) == []
