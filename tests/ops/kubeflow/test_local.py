from unittest.mock import Mock, call

import pytest
from typer.testing import CliRunner

import docker
from anyray.cli import app
from anyray.errors import AnyrayError
from tests.ops.kubeflow.compiled import anyray_kubeflow, write_params
from tests.ops.kubeflow.engine import Processes


@pytest.fixture
def study(tmp_path):
    (tmp_path / "images").mkdir()
    (tmp_path / "labels.csv").touch()
    return write_params(tmp_path / "study", source={"images": "../images", "labels": "../labels.csv"})


@pytest.mark.parametrize(("options", "gpus"), [((), [1]), (("--no-gpu",), [])])
def test_a_container_gets_the_data_read_only_and_the_study_s_key(study, tmp_path, monkeypatch, options, gpus):
    engine = Processes(tmp_path)
    engine.lose = "identify"
    monkeypatch.setattr(docker, "from_env", lambda: engine)
    monkeypatch.setenv("ANYRAY_KUBEFLOW_TOKEN", "not for containers")
    with pytest.raises(AnyrayError, match="A task failed"):
        anyray_kubeflow("run", "--local", study, *options)
    (container,) = engine.started
    assert {(mount["Source"], mount["ReadOnly"]) for mount in container.mounts} == {
        (str(tmp_path / "images"), True),
        (str(tmp_path / "labels.csv"), True),
        (str(study / ".anyray"), False),
    }
    assert container.environment["ANYRAY_PSEUDONYM_KEY"] == (study / ".anyray/key").read_text().strip()
    assert "ANYRAY_KUBEFLOW_TOKEN" not in container.environment
    assert [request["Count"] for request in container.device_requests] == gpus


def test_ctrl_c_ends_the_container(study, tmp_path, monkeypatch):
    engine = Processes(tmp_path)
    engine.run, engine.get = Mock(), Mock()
    engine.run.return_value.logs.side_effect = KeyboardInterrupt
    monkeypatch.setattr(docker, "from_env", lambda: engine)
    assert CliRunner().invoke(app, ["kubeflow", "run", "--local", str(study)]).exit_code == 130
    assert engine.get.mock_calls == [call(engine.run.call_args.kwargs["name"]), call().kill()]


def test_an_engine_that_is_not_running_is_named(study, closed_port, monkeypatch):
    monkeypatch.setattr(docker, "from_env", lambda: docker.DockerClient(f"tcp://127.0.0.1:{closed_port}"))
    with pytest.raises(AnyrayError, match="Docker could not start a task"):
        anyray_kubeflow("run", "--local", study)
