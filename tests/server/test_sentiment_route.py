from contextlib import closing

from benchmarks.serving import Client, served


def test_a_text_is_read_aspect_by_aspect(tmp_path):
    with served(tmp_path / "store") as server, closing((client := Client(server.port)).connection):
        found = client.call("POST", "/sentiment", {"text": "I love the sofa but the room feels dark"})
    assert [(one["aspect"], one["polarity"]) for one in found] == [("sofa", "positive"), ("room's light", "negative")]
    assert set(found[0]) == {"aspect", "polarity", "distribution"}
    assert abs(sum(found[0]["distribution"].values()) - 1) < 0.001
