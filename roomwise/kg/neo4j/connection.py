"""Reaches a Neo4j server, runs managed transactions on it, and words its failures without the password."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from neo4j import Driver, GraphDatabase, ManagedTransaction, Session
from neo4j.exceptions import AuthError, DriverError, IncompleteCommit, Neo4jError

from roomwise import settings
from roomwise.errors import BadInput, TooLarge, Unavailable

T = TypeVar("T")

_CONNECT_S = 4.0
_RETRY_S = 1.0
_IDLE_S = 1.0  # a connection unused for longer is tried before it is trusted

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # or each retry is printed beside our own message


class Connection:
    """Connects at first use, and again after `close` or an outage."""

    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address)
            host, port, database = parts.hostname, parts.port or 7687, unquote(parts.path.strip("/"))
            if not host or parts.query or parts.fragment or set(database) & set("/@"):
                raise ValueError
        except ValueError:
            raise BadInput(
                "A Neo4j address looks like neo4j://HOST:7687. Put the password in ROOMWISE_NEO4J_PASSWORD."
            ) from None
        given = settings.load()
        user = unquote(parts.username or "") or given.neo4j_user
        password = unquote(parts.password or "") or (given.neo4j_password and given.neo4j_password.get_secret_value())
        self._auth = (user, password) if password else None
        self._place = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        self._uri = f"{parts.scheme}://{self._place}"
        self._database = database or given.neo4j_database
        self._driver: Driver | None = None
        self._opening = threading.Lock()

    def read(self, work: Callable[[ManagedTransaction], T]) -> T:
        with self.session() as session:
            return session.execute_read(work)

    def write(self, work: Callable[[ManagedTransaction], T]) -> T:
        with self.session() as session:
            return session.execute_write(work)

    @contextmanager
    def session(self) -> Iterator[Session]:
        try:
            driver = self._open()
            bookmarks = driver.execute_query_bookmark_manager  # in a cluster, a read then sees our last write
            with driver.session(database=self._database, bookmark_manager=bookmarks) as session:
                yield session
        except AuthError:
            raise Unavailable(
                f"Neo4j at {self._place} refused the login. Set ROOMWISE_NEO4J_USER and ROOMWISE_NEO4J_PASSWORD."
            ) from None
        except IncompleteCommit:
            raise Unavailable("Neo4j went away during a write. When it is back, check whether it was kept.") from None
        except (DriverError, OSError):
            raise Unavailable(f"Neo4j at {self._place} can't be reached. Start it, or check ROOMWISE_STORE.") from None
        except Neo4jError as error:
            if "OutOfMemory" in (error.code or ""):
                raise TooLarge("Neo4j ran out of memory. Raise its heap size, or add less at a time.") from None
            cause = (error.message or "").partition("\n")[0][:200]
            raise Unavailable(f"Neo4j at {self._place} says: {cause}") from error

    def close(self) -> None:
        with self._opening:
            if self._driver:
                self._driver.close()
            self._driver = None

    def _open(self) -> Driver:
        with self._opening:
            self._driver = self._driver or GraphDatabase.driver(
                self._uri,
                auth=self._auth,
                connection_timeout=_CONNECT_S,
                connection_acquisition_timeout=_CONNECT_S,
                liveness_check_timeout=_IDLE_S,
                max_transaction_retry_time=_RETRY_S,
                initial_retry_delay=_RETRY_S / 10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            return self._driver
