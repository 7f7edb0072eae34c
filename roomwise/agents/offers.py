"""Adds products to an answer's advice. It comes last, so a catalogue's text never reaches a language model this way."""

from roomwise.agents.answer import Answer
from roomwise.agents.planner.graph.bounds import price_cap
from roomwise.agents.planner.phrasing import BUDGET
from roomwise.agents.planner.plan import Request
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context


def add(answer: Answer, request: Request, context: Context) -> None:
    earlier = [said for said, _ in reversed(request.history) if BUDGET.search(said)]
    for advice in answer.advice:
        if not any(change.op == "add" for change in advice.changes):
            continue
        caps = (price_cap(said, context.scene.ontology)[0] for said in (request.message, *earlier))
        limit = next(filter(None, caps), None)
        for finding in TOOLS["products_for_advice"](context, {"changes": advice.changes, "max_price": limit}):
            advice.products, finding.products = finding.products, []
            answer.findings.append(finding)
            before, own, after = answer.text.partition(advice.text)
            answer.text = f"{before}{own}\n     {finding.text}{after}"
