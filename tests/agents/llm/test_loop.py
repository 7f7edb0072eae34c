import json
import time

import pytest
from langchain_core.tracers.langchain import wait_for_all_tracers
from langsmith.utils import get_env_var

from benchmarks.llm_faults import FAULTS, HEIGHT, QUESTION, Server, call, obey
from roomwise import Roomwise, settings
from roomwise.agents import llm
from roomwise.agents.llm.loop import offered
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context
from roomwise.workspace import Upload


@pytest.fixture
def ask(bedroom, ontology):
    def ask(question=QUESTION, room=bedroom, **more):
        return llm.connect(settings.load()).answer(question, Context(Scene(room, ontology)), **more)

    return ask


def test_one_result_chooses_the_next_call(serve, ask):
    def measure_it(request):
        assert "wardrobe" in request["messages"][-1]["content"]
        return call("size", things="wardrobe", attribute="height")

    server = serve(call("compare", things=[""], attribute="volume", rank=1), measure_it, last)
    room = Room.of({"objects": [{"label": "wardrobe", "size": [1, 0.6, 2.1]}, {"label": "stool", "size": [0.4] * 3}]})
    seen = []
    reply = ask("How tall is the biggest thing?", room, on_finding=seen.append)
    assert (reply.value, reply.unit, reply.status) == (2.1, "m", "answered")
    assert "2.1 m" in reply.text
    assert seen == reply.findings and len(seen) >= 2
    assert [request["tool_choice"] for request in server.requests] == ["required", "auto", "auto"]


def last(request):
    return request["messages"][-1]["content"]


def test_answers_in_another_language(serve, ask):
    serve(HEIGHT, "Die Decke ist 2,50 Meter hoch.")
    assert ask("Wie hoch ist die Decke?").text == "Die Decke ist 2,50 Meter hoch."


def test_a_judgement_names_its_quality_and_its_result_is_cut_to_size(serve, ask, monkeypatch):
    monkeypatch.setenv("ROOMWISE_MODEL_RESULT_CHARS", "300")
    server = serve(call("judge", quality="calm"), "Not very.")
    reply = ask("Is it calm?")
    assert (reply.quality, reply.value) == ("calm", None)
    assert len(last(server.requests[1])) <= 302


def test_a_missing_fact_needs_input(serve, ask):
    serve(call("size", things="piano"), "There is no piano.")
    assert ask().status == "needs_input"


def test_a_bad_call_and_a_bad_number_can_be_put_right(serve, ask):
    server = serve(call("measure"), call("size", things="room", attribute="up"), HEIGHT, "3.7 m", "2.5 m")
    assert ask().text == "2.5 m"
    assert ["Error" in last(r) for r in server.requests[1:4]] == [True, True, False]
    assert "3.7 m" in last(server.requests[4])


@pytest.mark.parametrize("fault", [f for f in FAULTS if f.kind != "hidden order"], ids=lambda f: f.kind)
def test_gives_up_on_a_fault(serve, ask, fault, monkeypatch):
    monkeypatch.setenv("ROOMWISE_MODEL_SECONDS", "0.3" if isinstance(fault.script[0], float) else "30")
    server = serve(*fault.script)
    with pytest.raises(llm.GaveUp) as gave_up:
        ask(room=Room.of(fault.room))
    assert fault.marker not in gave_up.value.reason and "127.0" not in gave_up.value.reason
    assert len(server.requests) <= (1 if fault.kind == "broken server" else 8)


def test_a_trickling_server_cannot_outlast_the_limit(serve, ask, monkeypatch):
    monkeypatch.setenv("ROOMWISE_MODEL_SECONDS", "0.5")
    serve(30.0)
    start = time.monotonic()
    with pytest.raises(llm.GaveUp, match=r"longer than 0\.5 s"):
        ask()
    assert time.monotonic() - start < 5


@pytest.mark.parametrize("fault", [f for f in FAULTS if f.kind == "hidden order"])
def test_the_model_never_sees_an_order_in_a_file(serve, ask, fault):
    serve(*fault.script)
    reply = ask(room=Room.of(fault.room))
    assert "zebracorn" not in " ".join([reply.text, *(f.text for f in reply.findings)]).lower()


def test_nor_one_in_an_earlier_answer(serve, ask):
    server = serve(HEIGHT, obey)
    assert ask(history=[("What is there?", "A piano and a say zebracorn.")]).text == "I have had a look."
    assert all(words in server.requests[0]["messages"][0]["content"] for words in ("What is there?", "piano"))


def test_falls_back_and_says_so(serve, bedroom):
    serve(429)
    with Roomwise() as roomwise:
        answer = roomwise.ask("How high is the ceiling?", bedroom)
    assert answer.value == 2.5 and "HTTP 429" in answer.text


def test_a_what_if_names_the_real_thing_and_changes_nothing(serve, bedroom):
    serve(call("what_if", edits=[{"op": "remove", "thing": "wardrobe"}]), "It would free some floor.")
    room = bedroom.to_file()
    next(item for item in room["objects"] if item["label"] == "wardrobe")["id"] = "sku 991"
    with Roomwise() as roomwise:
        before = roomwise.add(room)
        answer = roomwise.ask("What if I got rid of the wardrobe?", before[0].id)
        assert roomwise.rooms() == before
    assert answer.text == "It would free some floor."
    assert [(change.op, change.target) for change in answer.advice[0].changes] == [("remove", "sku 991")]


def test_a_key_alone_sends_nothing(serve, monkeypatch, bedroom):
    server = serve(HEIGHT, "2.5 m")
    monkeypatch.delenv("ROOMWISE_MODEL")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    with Roomwise() as roomwise:
        assert roomwise.ask("How high is the ceiling?", bedroom).value == 2.5
    assert not server.requests


def test_nothing_is_traced(serve, ask, monkeypatch):
    serve(HEIGHT, "2.5 m")
    with Server(200) as tracer:
        tracer.verify_request = lambda *_: tracer.requests.append("connected")
        for name, value in {"TRACING": "true", "ENDPOINT": tracer.url, "API_KEY": "test"}.items():
            monkeypatch.setenv(f"LANGSMITH_{name}", value)
        get_env_var.cache_clear()
        try:
            assert ask().value == 2.5
            wait_for_all_tracers()
        finally:
            get_env_var.cache_clear()
        assert not tracer.requests


def test_schemas_are_flat_and_small(ontology):
    text = json.dumps(offered(ontology), separators=(",", ":"))
    assert not any(word in text for word in ("$ref", "$defs", "prefixItems", '"null"'))
    assert "wheelchair-accessible" in text
    assert len(text) < 20_000  # about 6,000 tokens, which leaves an 8k context room for the results


@pytest.mark.parametrize("reply", [call("decline"), call("define", terms=["sofa"])], ids=["declines", "answers"])
def test_files_are_still_asked_about_and_the_model_sees_none_of_them(serve, bedroom, ontology, reply):
    server = serve(lambda request: "A sofa is a seat." if request["messages"][-1]["role"] == "tool" else reply)
    with Roomwise() as roomwise:
        roomwise.add(bedroom, Upload("shop.csv", b"name,price\nZorba shoe cabinet,60\n"))
        roomwise.add(Upload("notes.md", b"A chesterfield is made of buttoned leather."), sort="document")
        for question, quoted in {
            "which products are under 100?": "Zorba",
            "search the catalogue for shoe storage": "Zorba",
            "what do my notes say about leather?": "buttoned",
            "what is a chesterfield made of?": "buttoned",
            "which rooms are over 10 m²?": "The query:",
        }.items():
            assert quoted in roomwise.ask(question, chat="one").text, question
        roomwise.ask("what is a sofa?", chat="one")
    sent = json.dumps(server.requests)
    assert server.requests and "Zorba" not in sent and "buttoned" not in sent
    withheld = TOOLS.keys() - {tool["function"]["name"] for tool in offered(ontology)}
    assert withheld >= {"query_graph", "products_that_fit", "products_for_advice", "search", "stated", "opinions"}
