"""Starts a real Neo4j Community server on loopback, for tests and benchmarks. See docs/neo4j.md."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from neo4j import GraphDatabase
from neo4j.exceptions import DriverError, TransientError

JARS = Path(os.environ.get("ROOMWISE_NEO4J_JARS") or Path(__file__).parent.parent / ".ci" / "neo4j" / "jars")

_START_S = 300
_SETTINGS = """
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.bolt.telemetry.enabled=false
dbms.usage_report.enabled=false
server.memory.pagecache.size={cache}m
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=false
"""


def missing():
    """Why no server can be started here, or None."""
    if not shutil.which("java"):
        return "Neo4j needs Java 17 or later"
    return None if any(JARS.glob("neo4j-[0-9]*.jar")) else "Neo4j's jars aren't here: see docs/neo4j.md"


class Server:
    """`address` is for ROOMWISE_STORE. Its port and data outlast a `stop` and a `start`."""

    def __init__(self, home, heap_mb):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.password = token_hex(8)
        self.address = f"bolt://neo4j:{self.password}@127.0.0.1:{self.port}"
        self._home, self._heap_mb, self._process = home, heap_mb, None
        (home / "neo4j.conf").write_text(_SETTINGS.format(port=self.port, cache=heap_mb // 4))

    def start(self):
        fresh = not (self._home / "data").exists()
        java = ["java", f"-Xmx{self._heap_mb}m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", f"{JARS}/*"]
        entry = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={self._home}", f"--config-dir={self._home}"]
        with (log := self._home / "output.log").open("w") as output:
            self._process = subprocess.Popen(java + entry, stdout=output, stderr=output)
        deadline = time.monotonic() + _START_S
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                if fresh:
                    change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
                    self._run(change, {"new": self.password}, "neo4j", "system")
                    fresh = False
                self.run("RETURN 1")
                return
            except (DriverError, TransientError):
                time.sleep(0.25)
        raise RuntimeError(f"Neo4j didn't start:\n{log.read_text()[-2000:]}")

    def stop(self):
        """As a crash would."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def run(self, cypher, **parameters):
        return self._run(cypher, parameters, self.password, "neo4j")

    def clear(self):
        self.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS")

    def _run(self, cypher, parameters, password, database):
        with (
            GraphDatabase.driver(f"bolt://127.0.0.1:{self.port}", auth=("neo4j", password)) as driver,
            driver.session(database=database, notifications_min_severity="OFF") as session,
        ):
            return session.run(cypher, parameters).data()


@contextmanager
def running(heap_mb=768):
    """Yields an empty Server, and leaves nothing behind."""
    with tempfile.TemporaryDirectory(prefix="roomwise-neo4j-") as home:
        server = Server(Path(home), heap_mb)
        try:
            server.start()
            yield server
        finally:
            server.stop()
