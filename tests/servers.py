"""Real servers on loopback, as pytest fixtures."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def answers(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@contextmanager
def running(command, folder, ready, **environment):
    """Run a server in `folder` until the block ends, once `ready()` is true. Its children end with it."""
    log = folder / "server.log"
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    with log.open("wb") as output:
        process = subprocess.Popen(
            [str(part) for part in command],
            cwd=folder,
            env={**os.environ, "PATH": path, **environment},
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 300
        while not ready():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def mlflow_process(arguments, folder, health):
    """`mlflow ARGUMENTS` on a free port. Yields its address."""
    port = free_port()
    with running(
        [sys.executable, "-m", "mlflow", *arguments, "--host", "127.0.0.1", "--port", port, "--workers", 1],
        folder,
        lambda: answers(port, health),
        MLFLOW_DISABLE_TELEMETRY="true",
        MLFLOW_MODEL_CATALOG_URI="",
        MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false",
    ):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="session")
def mlflow_server(tmp_path_factory):
    """The address of a tracking server that also stores the artifacts. Tests keep apart by their names."""
    folder = tmp_path_factory.mktemp("mlflow")
    arguments = [
        "server",
        "--backend-store-uri",
        "sqlite:///mlflow.db",
        "--artifacts-destination",
        "artifacts",
    ]
    with mlflow_process(arguments, folder, "/health") as address:
        yield address


@pytest.fixture
def mlflow_client(mlflow_server, monkeypatch):
    """Points anyray at that server, and gives a client to look with."""
    from mlflow import MlflowClient

    monkeypatch.setenv("MLFLOW_TRACKING_URI", mlflow_server)
    return MlflowClient(mlflow_server)


@pytest.fixture
def closed_port():
    """A port that is held, and refuses every connection."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
