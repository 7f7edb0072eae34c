import select
import socket

import pytest


@pytest.fixture
def listener():
    """A loopback URL. The test fails if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        assert not select.select([server], [], [], 0)[0]
