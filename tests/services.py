"""Real Redis and PostgreSQL servers on loopback, which tests may stop and start."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.arena import eventually


class Service:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def start(self):
        self.process = subprocess.Popen(self.command(), stdout=subprocess.DEVNULL, **self.options())
        eventually(lambda: self.process.poll() is not None or self.answers(), True)
        assert self.process.poll() is None

    def stop(self):
        """As in a crash."""
        self.process.send_signal(self.crash_signal)
        self.process.wait()

    def options(self):
        return {"cwd": self.folder}


class Redis(Service):
    """It keeps nothing over a restart, unless it is told to `save`."""

    crash_signal = signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def client(self):
        return redis.Redis.from_url(self.url)

    def answers(self):
        try:
            return self.client().ping()
        except redis.ConnectionError:
            return False


class Postgres(Service):
    crash_signal = signal.SIGQUIT  # it ends its children too, and recovers from its log

    def __init__(self, folder, programs):
        super().__init__(folder)
        self.programs = programs
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        create = [programs / "initdb", "-D", folder, "-U", "arena", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, stdout=subprocess.DEVNULL, check=True, **self.options())

    def options(self):
        # It refuses to run as root.
        return {"cwd": "/", "stderr": subprocess.DEVNULL, "user": "nobody" if os.geteuid() == 0 else None}

    def command(self):
        place = ["-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", *place, "-F"]

    def url(self, database="postgres"):
        return f"postgres://arena@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"arena_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def _running(make):
    # Not among pytest's folders, which only their owner may enter.
    with tempfile.TemporaryDirectory(prefix="service-") as folder:
        service = make(Path(folder))
        service.start()
        try:
            yield service
        finally:
            service.stop()


def running_redis():
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis: scripts/apt-install redis-server")
    return _running(Redis)


def running_postgres():
    debians = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
    if not (initdb := shutil.which("initdb", path=os.pathsep.join([*debians, *os.get_exec_path()]))):
        pytest.skip("needs PostgreSQL: scripts/apt-install postgresql")
    return _running(lambda folder: Postgres(folder, Path(initdb).resolve().parent))
