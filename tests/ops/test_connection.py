import logging
import os
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from mlflow.utils.validation import _validate_metric_name

from anyray.errors import AnyrayError
from anyray.ops.connection import connect, safe_key
from anyray.ops.embedded import open_store


@given(st.text(max_size=300), st.text(max_size=20))
@example("IH_CR3,Mobile", "IH_CR3 Mobile")
@example("../x", "=1+1")
@example("Röntgen 2", "R_ntgen_2")
@example("x" * 299, "")
def test_keys_are_valid_and_distinct(one, other):
    _validate_metric_name(f"auc/{safe_key(one)}")
    assert len(safe_key(one)) < 80
    assert (safe_key(one) == safe_key(other)) == (one == other)
    assert safe_key(one + "!") != safe_key(safe_key(one + "!"))


def test_a_store_is_made_once_and_follows_its_study(tmp_path, monkeypatch):
    study, moved = tmp_path / "Röntgen #1? 100%20", tmp_path / "moved"
    monkeypatch.chdir(tmp_path)
    (study / ".anyray" / ".partial-of-a-crash").mkdir(parents=True)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(open_store, [study] * 3))) == 1
    with connect(study) as connection:
        run = connection.client.create_run("0").info.run_id
        connection.client.log_text(run, "first", "first.txt")
    shutil.copytree(study, moved)
    with connect(moved) as connection:
        (first,) = moved.rglob("first.txt")
        assert connection.client.get_run(run).info.artifact_uri == first.parent.as_uri()
    assert sorted(tmp_path.iterdir()) == sorted([study, moved])


def test_connecting_is_silent_and_leaves_the_program_as_it_was(tmp_path, capfd):
    def surroundings():
        return dict(os.environ), logging.getLogger("mlflow").level, list(logging.root.handlers)

    before = surroundings()
    with connect(tmp_path) as connection:
        connection.client.set_terminated(connection.client.create_run("0").info.run_id)
    assert capfd.readouterr() == ("", "") and surroundings() == before


def test_looking_for_a_registry_makes_none(tmp_path):
    with pytest.raises(AnyrayError, match="There is no registry"), connect(tmp_path, create=False):
        pass
    assert not list(tmp_path.iterdir())


def test_a_damaged_store_is_a_clear_error(tmp_path):
    (tmp_path / ".anyray").mkdir()
    (tmp_path / ".anyray" / "mlflow.db").write_text("no database")
    with (
        pytest.raises(AnyrayError, match=r"mlflow\.db could not be used: file is not a data"),
        connect(tmp_path),
    ):
        pass


@pytest.mark.parametrize(
    "uri", ["http://ada:s3cr%40et@{}", "http://{}/?token=s3cret", "htp://ada:s3cr@et@{}"]
)
def test_an_outage_is_a_clear_error_without_the_password(uri, closed_port, monkeypatch, capfd):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri.format(f"127.0.0.1:{closed_port}"))
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
    with pytest.raises(AnyrayError, match="Nothing is lost") as caught, connect() as connection:
        connection.client.search_experiments()
    assert f"127.0.0.1:{closed_port}" in str(caught.value)
    assert not re.search("ada|s3cr", str(caught.value)) and caught.value.__suppress_context__
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_server_that_is_away_gets_a_few_more_tries(refusals, monkeypatch):
    asked = []

    class Gateway(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response_only(503 if len(asked) <= refusals else 200)
            self.end_headers()
            self.wfile.write(b"{}")

    def experiments():
        with connect() as connection:
            return connection.client.search_experiments()

    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", "0")
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_BACKOFF_JITTER", "0")
    with HTTPServer(("127.0.0.1", 0), Gateway) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{server.server_port}")
        try:
            if refusals == 2:
                assert experiments() == [] and len(asked) == 3
            else:
                with pytest.raises(AnyrayError, match="Nothing is lost"):
                    experiments()
                assert len(asked) == 6
        finally:
            server.shutdown()
