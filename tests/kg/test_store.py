import subprocess
import sys
import threading
import time
from dataclasses import replace

import pyoxigraph as ox
import pytest

from roomwise import kg
from roomwise.errors import Conflict, Unavailable
from roomwise.kg import lease
from roomwise.kg.oxigraph import OxigraphStore
from roomwise.kg.store import Entry, NameTaken, Record


def record(name, text="x", **entry):
    return Record(
        Entry("room", name, **entry), [ox.Triple(ox.NamedNode("urn:s"), ox.NamedNode("urn:p"), ox.Literal(text))]
    )


@pytest.fixture
def store(tmp_path):
    store = kg.connect(str(tmp_path / "s"))
    yield store
    store.close()


def test_a_record_is_found_by_id_or_by_name_in_any_case(store):
    (entry,) = store.write([record("Küche", cites=frozenset({"a"}))])
    assert store.find("room", entry.id) == store.find("room", "KÜCHE") == entry
    assert store.entries("room") == store.entries("room", citing="a") == [entry]
    assert store.find("chat", entry.id) is None


def test_writing_again_replaces_everything_and_text_stays_text(store):
    (entry,) = store.write([record("a", "old")])
    hostile = '" } ; DROP ALL ; \\u0022 #\n'
    store.write([replace(record("a", hostile), entry=entry)])
    assert [t.object.value for t in store.read("room", "a").triples] == [hostile]


def test_a_failed_write_changes_nothing(store):
    (first,) = store.write([record("a")])
    with pytest.raises(NameTaken):
        store.write([record("b"), record("A")])
    with pytest.raises(Conflict):
        store.write([record("c")], remove=[replace(first, version="stale")])
    assert store.entries("room") == [first]


def test_removing_leaves_no_quads(store, tmp_path):
    store.write(remove=store.write([record("a")]))
    store.close()
    assert [quad.object.value for quad in ox.Store(tmp_path / "s" / "graph")] == ["1"]  # the format version


def test_reading_does_not_create_the_folder(store, tmp_path):
    assert store.entries("room") == []
    assert not (tmp_path / "s").exists()


def test_a_newer_format_is_refused(store, tmp_path):
    store.write([record("a")])
    store.close()
    ox.Store(tmp_path / "s" / "graph").update("DELETE {?s ?p 1} INSERT {?s ?p 99} WHERE {?s ?p 1}")
    with pytest.raises(Unavailable, match="format 99"):
        store.entries("room")


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "s").write_text("")
    with pytest.raises(Unavailable, match="ROOMWISE_STORE"):
        kg.connect(str(tmp_path / "s")).write([record("a")])


def test_another_process_gets_its_turn_beside_a_busy_one(store, tmp_path):
    store.write([record("mine")])
    code = "import sys; from roomwise import kg; print(kg.connect(sys.argv[1]).entries('room')[0].name)"
    other = subprocess.Popen([sys.executable, "-c", code, tmp_path / "s"], stdout=subprocess.PIPE, text=True)
    while other.poll() is None:
        assert store.find("room", "mine")
    assert other.communicate()[0] == "mine\n"


def test_the_folder_is_let_go_when_idle(store, tmp_path, monkeypatch):
    monkeypatch.setattr(lease, "IDLE_S", 0.0)
    store.write([record("a")])
    for thread in [t for t in threading.enumerate() if t.name == "roomwise-lease"]:
        thread.join(10)
    assert len(ox.Store(tmp_path / "s" / "graph")) > 1


def test_waiting_ends_with_a_clear_message(tmp_path):
    holder, started = lease.Lease(tmp_path, object), threading.Event()
    thread = threading.Thread(target=holder.run, args=[lambda _: (started.set(), time.sleep(0.5))])
    thread.start()
    started.wait()
    with pytest.raises(Unavailable, match="busy"):
        OxigraphStore(tmp_path, patience=0.1).entries("room")
    thread.join()
    holder.release()
