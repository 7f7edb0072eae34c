import pytest

from roomwise.agents.llm.evidence import Evidence
from roomwise.tools.findings import Finding


@pytest.fixture
def evidence():
    evidence = Evidence(["My room is 4 by 3. Would a 1.6 m desk fit?"], ["chair-7", "object 9"])
    findings = [
        Finding(text="There is 38 cm between chair-7 and object 9.", value=0.382, unit="m"),
        Finding(text="The floor is 12.4 m², and 45% of it is covered.", value=12.41, unit="m2"),
        Finding(text="The lamps give 1,200 lm. The rug (#8e1d1f) is 178° from the wall's hue."),
        Finding(text="There are 21 books. The shelf is 1.5 m high."),
    ]
    evidence.add(findings, {})
    evidence.add([Finding(text="Neither a 1.6 m desk nor a 93 cm one in #123456 fits.")], [1.6, 0.93, "#123456"])
    return evidence


@pytest.mark.parametrize(
    "text",
    [
        "38 cm", "**38** cm", "0.38 m", "0,38 m", "382 mm", "about 40 cm", "15 inches", "1 ft 3 in", "1'3\"", "38cm",
        "thirty-eight centimetres", "٣٨ سم", "38 сантиметров", "間隔は３８センチです", "38 centímetros", "38\u202fcm",
        "12 m²", "12,4 m2", "134 sq ft", "12,4 metros cuadrados", "45 %", "178 degrees", "1,200 lm", "1.200 lm",
        "1 200 lumens", "1½ m", "one and a half metres", "#8E1D1F", "21 books", "4 m × 3 m", "4 por 3 m", "160 cm",
        "the one by chair-7", "Object 9 is one of them.", "1. Move it.\n2. Look, e.g. at the rug.", "38–40 cm",
        "In metres, it is 1.5 m. I'm sure.", "38 cm in front of it",
    ],
)  # fmt: skip
def test_supported(evidence, text):
    assert evidence.objection(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "38 m", "38 in", "38 m²", "38%", "38 chairs", "38 метров", "39 cm", "50 cm", "2 m", "20 books", "7 chairs",
        "9 things", "93 cm", "0.93 m", "#123456", "#8e1d1e", "seventy centimetres", "⑰ lamps", "2¼ m", "half a metre",
        "treinta cm", "三十米", "38\u200b0 cm", "$45", "45 kg", "There is one chair.", "8. That many.",
        "x77y", "20–38 cm",
        "see rooms.example", "[here](/x)", "<img src=x>", "SEE WWW.ROOMS.EXAMPLE", "0.38 miles", "a million",
    ],
)  # fmt: skip
def test_unsupported(evidence, text):
    assert evidence.objection(text)
