import signal
import subprocess
import sys
import threading
import time
from itertools import count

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


# Writes a record that takes the bulk path, and is killed after its nth step. A step is a call that changes the
# database, or the first half of a bulk load.
CRASH = """
import os, signal, sys
import pyoxigraph as ox
from roomwise.kg import oxigraph
from roomwise.kg.store import Entry, Record

steps, Store = iter(range(int(sys.argv[2]))), ox.Store

def step(call, *arguments):
    call(*arguments)
    if next(steps, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)

class Doomed:
    def __init__(self, path): self.db = Store(path)
    def __getattr__(self, name): return getattr(self.db, name)
    def extend(self, quads): step(self.db.extend, quads)
    def update(self, text): step(self.db.update, text)
    def bulk_extend(self, quads):
        step(self.db.bulk_extend, quads[::2])
        step(self.db.bulk_extend, quads[1::2])

ox.Store, oxigraph._FLUSH_QUADS = Doomed, 10
store = oxigraph.OxigraphStore(oxigraph.Path(sys.argv[1]))
triples = [ox.Triple(ox.NamedNode(f"urn:s{n}"), ox.NamedNode("urn:p"), ox.Literal("new")) for n in range(50)]
store.write([Record(store.find("room", "a") or Entry("room", "a"), triples)])
"""


@pytest.mark.parametrize("name", ["a", "other"], ids=["replacing", "adding"])
def test_a_bulk_write_that_is_killed_leaves_the_old_record_or_the_new(store, tmp_path, name):
    store.write([record(name, "old")])
    old, new = ["old"], ["new"] * 50 + ["old"] * (name != "a")
    for step in count():
        store.close()
        assert subprocess.run([sys.executable, "-c", CRASH, tmp_path / "s", str(step)]).returncode == -signal.SIGKILL
        read = sorted(t.object.value for entry in store.entries(None) for t in store.read("room", entry.id).triples)
        assert read == [row["o"] for row in store.select("SELECT ?o { ?s <urn:p> ?o } ORDER BY ?o")]
        if read != old:
            break
    assert read == new and step >= 3
