import pytest

from roomwise import kg
from roomwise.errors import Conflict
from roomwise.kg import chats
from roomwise.kg.chats import CHAT, TURN, Chat, Turn
from roomwise.kg.store import Entry


@pytest.fixture
def store(tmp_path):
    store = kg.connect(str(tmp_path / "store"))
    yield store
    store.close()


def turn(store, message, *rooms, name="talk"):
    """The records of a turn that leaves its message in the chat's memory."""
    record = store.read(CHAT, name)
    entry, chat = (record.entry, Chat.of(record)) if record else (Entry(CHAT, name), Chat())
    chat.room, chat.memory = next(iter(rooms), None), chat.memory + message
    return chats.next_turn(entry, chat, Turn(message=message, answer="{}"), rooms)


def messages(store, name="talk"):
    return [one.message for one in chats.turns(store, store.find(CHAT, name))]


def test_turns_come_back_in_order_and_as_written(store):
    said = ['"} ; DROP ALL #\n<é> \\', "007", *map(str, range(10))]
    for message in said:
        store.write(turn(store, message))
    assert messages(store) == said
    chat = Chat.of(store.read(CHAT, "talk"))
    assert (chat.title, chat.turns) == (said[0], 12)


def test_of_two_turns_at_once_one_is_refused_whole(store):
    store.write(turn(store, "first"))
    one, other = turn(store, "one"), turn(store, "other")
    store.write(one)
    with pytest.raises(Conflict):
        store.write(other)
    assert messages(store) == ["first", "one"]


def test_forgetting_a_room_leaves_no_word_of_it(store):
    store.write(turn(store, "secret", "attic", name="only"))
    for message, *rooms in [("secret", "attic"), ("secret too", "hall", "attic"), ("plain", "hall")]:
        store.write(turn(store, message, *rooms))
    store.write(*chats.forgetting(store, [Entry("room", "Attic", "attic")]))

    records = [store.read(kind, entry.id) for kind in (CHAT, TURN) for entry in store.entries(kind)]
    assert not any("secret" in str(triple) for record in records for triple in record.triples)
    assert [(entry.name, entry.cites) for entry in store.entries(CHAT)] == [("talk", {"hall"})]
    assert Chat.of(records[0]).room == "hall"
    store.write(turn(store, "later"))
    assert messages(store) == ["plain", "later"]
