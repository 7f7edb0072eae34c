"""A comparison as one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from roomwise.kg.signs import SignResult
from roomwise.ontology import Ontology
from roomwise.signage import corridors, indices, walks
from roomwise.tools.signage import rules, words

_EMBEDDED_BYTES = 20 * 2**20  # of one video


def html(result: SignResult, plots: Mapping[str, bytes], videos: Sequence[bytes], ontology: Ontology) -> str:
    source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(source)
    return template.render(
        result=result,
        words=words,
        plots={caption: b64encode(png).decode() for caption, png in plots.items()},
        videos=[b64encode(video).decode() if len(video) <= _EMBEDDED_BYTES else None for video in videos],
        checks=[[one for face in trial.faces for one in rules.check(face, ontology)] for trial in result.trials],
        corridors=corridors,
        sure=indices.SURE,
        noticed=walks.NOTICED,
    )
