import pytest

from roomwise import Roomwise

LOUNGE = {
    "name": "lounge",
    "type": "living room",
    "height": 2.5,
    "outline": [[0, 0], [5, 0], [5, 4], [0, 4]],
    "wall_color": "#3a3a40",
    "openings": [{"kind": "door", "start": [0.2, 0], "end": [1.0, 0]}],
    "objects": [
        {"label": "sofa", "center": [1.2, 0.6, 0.4], "size": [2.0, 0.9, 0.8], "color": "grey"},  # in the doorway
        {"label": "table", "center": [3.5, 2.5, 0.375], "size": [1.4, 0.8, 0.75], "color": "white"},
        {"label": "table", "center": [0.5, 3.5, 0.225], "size": [0.5, 0.5, 0.45], "color": "black"},
        {"label": "rug", "center": [2.0, 2.0, 0.005], "size": [1.2, 0.8, 0.01], "color": "red"},
    ],
}


@pytest.fixture
def workspace(bedroom):
    with Roomwise() as workspace:
        workspace.add(bedroom, LOUNGE)
        yield workspace


@pytest.fixture
def say(workspace):
    """Sends messages to one chat, naming the room with the first, and returns the last answer."""

    def say(*messages, room=None, chat="talk"):
        return [workspace.ask(message, None if n else room, chat) for n, message in enumerate(messages)][-1]

    return say
