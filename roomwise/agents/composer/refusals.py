"""What is said when no tool is run."""

from roomwise.agents.answer import Answer

_EXAMPLES = '"Does it feel cosy?", "How far is the sofa from the TV?" or "Would a 1.2 m desk fit?"'
REFUSALS = {
    "greet": Answer(text=f"I answer questions about a room and show my evidence. Try {_EXAMPLES}"),
    "off-topic": Answer(text=f"I can only help with rooms and interior design. Try {_EXAMPLES}", status="out_of_scope"),
    "unknown": Answer(
        text="I don't know that. I can see sizes, positions, colours and materials, and that isn't among them.",
        status="needs_input",
    ),
    "unclear": Answer(
        text=f"I didn't follow that. Try naming the thing and what you want to know, as in {_EXAMPLES}",
        status="needs_input",
    ),
    "other-room": Answer(
        text="That is another room than the one I have. Describe it, or name its file.", status="needs_input"
    ),
    "no-room": Answer(
        text="Tell me about the room first: its size, its colours and what is in it. Or give me a scan or a plan.",
        status="needs_input",
    ),
    "foreign": Answer(
        text="I didn't follow that. I read English, unless a language model is set up.", status="out_of_scope"
    ),
    "thanks": Answer(text="Any time. Ask if you want to look at something else."),
    "nothing-new": Answer(text="Noted, though that changes nothing in what I have on the room."),
    "shopping": Answer(
        text="I can't identify products, or advise on shops, firms and careers. Tell me about the room, and I can "
        "say what sizes and colours would suit it.",
        status="out_of_scope",
    ),
}


def declined(intent: str) -> Answer:
    return REFUSALS[intent].model_copy(deep=True)
