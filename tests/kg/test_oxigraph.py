import subprocess
import sys
import threading
import time

import pyoxigraph as ox
import pytest

from roomwise import kg
from roomwise.errors import Unavailable
from roomwise.kg import lease
from roomwise.kg.oxigraph import OxigraphStore
from roomwise.kg.store import Entry, Record


def record(name, text="x", **entry):
    return Record(
        Entry("room", name, **entry), [ox.Triple(ox.NamedNode("urn:s"), ox.NamedNode("urn:p"), ox.Literal(text))]
    )


@pytest.fixture
def store(tmp_path):
    store = kg.connect(str(tmp_path / "s"))
    yield store
    store.close()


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


def test_a_query_never_sees_an_abandoned_write(store, tmp_path):
    store.write([record("a")])
    store.close()
    ox.Store(tmp_path / "s" / "graph").update(
        "INSERT DATA { <urn:roomwise:store> <urn:roomwise:store:staging> <urn:roomwise:staged:1> ."
        " GRAPH <urn:roomwise:staged:1> { <urn:s> <urn:p> 'half' } }"
    )
    assert store.select("SELECT ?o { ?s <urn:p> ?o }") == [{"o": "x"}]
