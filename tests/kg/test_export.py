import gzip
from pathlib import Path

import pyoxigraph as ox
import pytest

from roomwise import Roomwise, limits
from roomwise.errors import BadInput, TooLarge
from roomwise.kg import signs, studies
from roomwise.kg.export import FORMATS
from roomwise.workspace import Upload

EXAMPLES = Path(__file__).parents[2] / "examples"
FORMAT_1 = Path(__file__).with_name("format-1.trig")  # never regenerate it: it stands for people's backups

SHARED = '<urn:x:oak> <urn:x:name> "Eiche"@de, "\\u0000\\"" ; <k:x> (1 [ a "y" ]), "{ }"^^<urn:x:t>, 1e0, 0.1, false .'


def contents(roomwise):
    """Each record, with its blank nodes named by their place."""
    store, found = roomwise._library.store, {}
    for entry in store.entries(None):
        graph = ox.Dataset(ox.Quad(*triple) for triple in store.read(entry.kind, entry.id).triples)
        graph.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
        found[entry.kind, entry.id, entry.name, entry.cites] = set(graph)
    return found


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("full")) as roomwise:
        roomwise.add(EXAMPLES / "bedroom.json")
        roomwise.add(Upload("a.ttl", SHARED.encode()), Upload("b.ttl", f"{SHARED} <urn:x:oak> a <urn:x:W> .".encode()))
        roomwise.ask("How wide is the bed?", "bedroom", chat="spring")
        yield roomwise


@pytest.fixture
def empty(address):
    with Roomwise(address) as roomwise:
        yield roomwise


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_moves_everything_there_and_back(full, empty, format, tmp_path):
    exported = Upload("backup", full.export(format))
    assert empty.add(exported) == full.rooms()
    assert empty.add(exported) == []
    with Roomwise(tmp_path / "back") as back:
        back.add(Upload("backup", empty.export(format)))
        assert contents(back) == contents(empty) == contents(full)


@pytest.mark.parametrize("format", FORMATS)
def test_learnt_models_are_restored_whole(empty, format, tmp_path):
    weights = "AbC+/9==" * 200_000
    study = studies.Study(report="{}", weights=weights)
    design = signs.SignDesign(faces=[{"meaning": "exit", "png": "AA=="}], seeds=[{"weights": weights}, {"weights": ""}])
    with Roomwise(tmp_path / "first") as first:
        for _ in range(2):  # the second takes the place of the first
            studies.keep(first._library, study, "a model")
            signs.keep(first._library, "bold", design, "a design")
        empty.add(Upload("backup", first.export(format)))
    store = empty._library.store
    assert [source.name for source in empty.sources()] == ["aesthetics", "bold"]
    assert studies.Study.of(store.read(studies.KIND, studies.latest(store).id)) == study
    assert [one for _, one in signs.read(store, signs.SignDesign, signs.listed(store, signs.SignDesign))] == [design]


def test_restoring_overwrites_nothing_and_repeats_no_file(full, empty):
    (mine,) = empty.add({"name": "Bedroom", "area": 9}, Upload("a.ttl", SHARED.encode()))
    empty.add(Upload("backup.trig", full.export()))
    assert [(room.name, room.id) for room in empty.rooms()] == [("Bedroom", mine.id), ("bedroom 2", full.rooms()[0].id)]
    assert [source.name for source in empty.sources()] == ["a.ttl", "b.ttl"]
    assert len(empty._library.store.entries("graph")) == 2


def test_a_format_1_export_still_opens(empty):
    empty.add(FORMAT_1)
    assert empty.ask("How long is it?", chat="spring").value == 2
    assert "good-for-stargazing" in empty.ontology.qualities


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("store:format 1", "store:format 2", "format 2"),
        ("store:records 5", "store:records 6", "cut short"),
        ("rw:width 1.6", "rw:width -1.6", "room 'bedroom' .* damaged"),
        ('rw:measure "gap"', 'rw:measure "guess"', "no measure"),
    ],
)
def test_a_damaged_export_restores_nothing(old, new, cause, tmp_path):
    text = FORMAT_1.read_text().replace('rw:width "1.6"^^xsd:double', "rw:width 1.6e0")
    with Roomwise(tmp_path) as roomwise:
        with pytest.raises(BadInput, match=cause):
            roomwise.add(Upload("backup.trig", text.replace(old, new).encode()))
        assert contents(roomwise) == {}


@pytest.mark.parametrize("limit", ["STATEMENTS", "FILE_BYTES"])
def test_an_export_warns_just_when_an_upload_would_be_refused(full, monkeypatch, limit):
    data = full.export()
    size = len(data) if limit == "FILE_BYTES" else len([*ox.parse(bytes(data), ox.RdfFormat.TRIG)])
    with Roomwise() as other:
        monkeypatch.setattr(limits, limit, size - 1)
        assert "too large" in full.export().warning
        with pytest.raises(TooLarge):
            other.add(Upload("backup.trig", data))
        monkeypatch.setattr(limits, limit, size)
        assert full.export().warning is None and other.add(Upload("backup.trig", data))


@pytest.mark.parametrize("packed", [bytes, gzip.compress], ids=["plain", "gzipped"])
@pytest.mark.parametrize("format", FORMATS)
def test_no_export_on_the_disk_is_too_large_to_restore(full, monkeypatch, tmp_path, format, packed):
    data = packed(full.export(format))
    monkeypatch.setattr(limits, "STATEMENTS", 10)
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000)
    with Roomwise() as other:
        (path := tmp_path / "backup").write_bytes(data[:-300])
        with pytest.raises(BadInput, match=r"backup: .*(cut short|not valid)"):
            other.add(path)
        assert contents(other) == {}
        path.write_bytes(data)
        other.add(path)
        assert contents(other) == contents(full)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (b',"urn:p":' + b'{"urn:p":' * 20_000, "nested"),
        (b',"@context":"urn:c"}]', "fetched"),
        (b" " * 2**22, "unpacks"),
    ],
    ids=["deep", "context", "bomb"],
)
def test_beginning_like_an_export_lifts_no_other_limit(monkeypatch, tmp_path, rest, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    (path := tmp_path / "backup").write_bytes(gzip.compress(b'[{"@id":"urn:roomwise:store:export"' + rest))
    with Roomwise() as roomwise, pytest.raises(BadInput, match=cause):
        roomwise.add(path)


def test_rooms_are_derived_again_however_knowledge_comes_and_goes(tmp_path):
    def is_seating():
        return roomwise._library.store.select("SELECT * { ?thing a <urn:roomwise:kind:seating> }") != []

    knowledge = b"<urn:roomwise:kind:sofa> <http://www.w3.org/2004/02/skos/core#altLabel> 'zarquon' ."
    with Roomwise(tmp_path) as roomwise:
        roomwise.add({"objects": [{"label": "zarquon"}]})
        roomwise.add(Upload("words.ttl", knowledge))
        assert is_seating()
        exported = roomwise.export()
        roomwise.add(Upload("words.ttl", SHARED.encode()))
        assert not is_seating()
        roomwise.remove("words.ttl")
        roomwise.add(Upload("backup.trig", exported))
        assert is_seating()
        roomwise.remove("words.ttl")
        assert not is_seating()
