"""Inputs of a usual size, or a multiple of it, for timing: python -m benchmarks.workloads NAME PATH SCALE"""

import csv
import json
import random
import shutil
import sys
from itertools import cycle, islice
from pathlib import Path

from benchmarks import DATA, layouts
from benchmarks import catalogue as products
from benchmarks.speed import tiled
from roomwise import Roomwise

EXAMPLES = Path(__file__).parents[1] / "examples"


def _texts(name):
    lines = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines]


def _remarks(count, path):
    """Each is different, also from those that warm a process, so that no cache helps."""
    texts = islice(cycle(_texts("sentiment-test.jsonl")), count)
    return [
        f"On day {day}, {text[0].lower()}{text[1:]}" for day, text in enumerate(texts, 5_000 * ("first" in path.name))
    ]


def rooms(path, scale):
    some = [room.model_copy(update={"name": f"room {n}"}) for n, room in enumerate(layouts.rooms("procthor"))]
    path.write_text(json.dumps([room.to_file() for room in some[: 20 * scale]]), encoding="utf-8")


def catalogue(path, scale):
    products.write(path, 500 * scale)


def store(path, scale):
    """With a column `Range` to learn, which every fifth product lacks."""
    rooms(homes := path.with_suffix(".json"), scale)
    catalogue(shop := path.with_suffix(".csv"), scale)
    header, *rows = csv.reader(shop.read_text(encoding="utf-8").splitlines())
    with shop.open("w", newline="", encoding="utf-8") as file:
        ranges = ([*row, ("wide" if int(row[7]) > 100 else "slim") * bool(n % 5)] for n, row in enumerate(rows))
        csv.writer(file).writerows([[*header, "Range"], *ranges])
    with Roomwise(path) as roomwise:
        roomwise.add(EXAMPLES / "bedroom.json", name="spare")
        roomwise.add(tiled(EXAMPLES / "bedroom.json", scale), homes, shop)


def review(path, scale):
    path.write_text(" ".join(_remarks(3 * scale, path)), encoding="utf-8")


def feedback(path, scale):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("Room", "Comment"), *(("bedroom", text) for text in _remarks(100 * scale, path))])


def document(path, scale):
    sentences, chance = " ".join(_texts("triples-dev.jsonl")).split(". "), random.Random(0)
    paragraphs = (
        " ".join(f"In house {n}, {text[0].lower()}{text[1:]}." for text in chance.sample(sentences, 4))
        for n in range(20 * scale)
    )
    path.write_text("# Notes on interiors\n\n" + "\n\n".join(paragraphs), encoding="utf-8")


def ifc(path, scale):
    shutil.copy(DATA / "rooms" / "ifc" / ("SampleHouse4.ifc.gz" if scale == 1 else "Duplex_A_20110907.ifc.gz"), path)


def photo(path, scale):
    from PIL import Image

    with Image.open(DATA / "vision" / "complexity-savoias" / "images" / "7.jpg") as picture:
        picture.convert("RGB").resize((round(1265 * scale**0.5), round(949 * scale**0.5))).save(path, quality=90)


def video(path, scale):
    from roomwise.media.encoding import mp4
    from roomwise.readers.file import File
    from roomwise.readers.videos import open_video

    walk = open_video(File((DATA / "vision" / "walkthroughs" / "hallway-exit.mp4").read_bytes(), "walk"), 30)
    path.write_bytes(mp4([frame.picture for frame in walk] * scale, 30))


def scan(path, scale):
    import numpy as np
    import trimesh

    from roomwise.readers.file import File
    from roomwise.readers.scan import files

    surface = files.load(File((DATA / "rooms" / "glb" / "hotel-room.glb").read_bytes(), "hotel-room.glb"))
    chance = np.random.default_rng(0)
    chosen = np.resize(chance.permutation(len(surface)), 100_000 * scale)
    points = surface.points[chosen] + chance.normal(0, 3, (len(chosen), 3))
    path.write_bytes(trimesh.PointCloud(points, surface.colours[chosen]).export(file_type="ply"))


def artwork(path, scale):
    path.mkdir()
    for drawing in sorted((DATA / "vision" / "pictograms").glob("*/*.png"))[: 3 * scale]:
        shutil.copy(drawing, path / f"{drawing.parent.name}-{drawing.name}")


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
