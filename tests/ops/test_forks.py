import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from anyray.config import read_yaml
from anyray.ops.forks import can_fork, forking
from tests.study import ENVIRONMENT, command, make_study

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stages are forked on Linux only")


def children(process):
    return [int(word) for word in Path(f"/proc/{process}/task/{process}/children").read_text().split()]


def test_only_a_plain_stage_command_is_forked(finished_study):
    assert all(can_fork(stage["cmd"]) for stage in read_yaml(finished_study / "dvc.lock")["stages"].values())
    for text in (
        "A=1 {}",
        "nice {}",
        "{} > log",
        "{} && ls",
        "{} $HOME",
        "{} ~/a",
        "{} 'a b'",
        "{} *",
        "{}\nls",
    ):
        assert not can_fork(text.format("anyray stage crop --out a"))


def test_each_stage_has_its_own_folder_and_status(finished_study, tmp_path, capfd):
    look = f"anyray stage fingerprint --format 1 --params {finished_study}/params.yaml --out code"
    with forking(ENVIRONMENT) as start:
        assert start("anyray stage no-such", str(tmp_path), ENVIRONMENT) == 2
        assert start("anyray stage preflight --out a.json", str(tmp_path), ENVIRONMENT) == 1
        assert start(look, str(tmp_path), ENVIRONMENT) == 0
    assert (tmp_path / "code/core").read_bytes() == (finished_study / "work/code/core").read_bytes()
    assert "Traceback" not in capfd.readouterr().err


def test_importing_the_stages_leaves_cuda_alone_and_starts_no_thread(tmp_path):
    code = """
import threading, torch
torch._C._cuda_getDeviceCount = torch._C._cuda_init = lambda: print("CUDA") or 0
from anyray.stages.runner import STAGES, import_stage
for name in STAGES: import_stage(name)
print(threading.active_count())"""
    assert command(sys.executable, "-c", code, cwd=tmp_path).stdout == "1\n"


@pytest.mark.parametrize(
    "blow", ["Ctrl-C", "the stage misses Ctrl-C", "the forking process is killed", "anyray run is killed"]
)
def test_a_run_that_is_stopped_leaves_no_process(tmp_path, blow):
    make_study(study := tmp_path / "study")
    with subprocess.Popen(
        ["anyray", "run", study], env=ENVIRONMENT, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        assert "preflight" in run.stderr.readline()
        (forker,) = children(run.pid)
        while not children(forker):
            time.sleep(0.002)
        if blow == "Ctrl-C":
            time.sleep(0.01)
            os.killpg(run.pid, signal.SIGINT)
        elif "misses" in blow:
            run.send_signal(signal.SIGINT)
        else:
            os.kill(forker if "forking" in blow else run.pid, signal.SIGKILL)
        said = run.stderr.read()  # ends only when every process that shares it has
    assert run.returncode
    assert "Traceback" not in said
    assert "> crop" not in said
    assert ("was stopped" in said) == ("Ctrl-C" in blow)


def test_a_stage_ends_with_the_run_that_started_it(tmp_path):
    os.mkfifo(pipe := tmp_path / "params.yaml")
    code = """
import os
from anyray.ops.forks import forking
with forking(os.environ) as start: start("anyray stage fingerprint --out code", ".", os.environ)"""
    with (
        subprocess.Popen(
            [sys.executable, "-c", code], cwd=tmp_path, env=ENVIRONMENT, stderr=subprocess.PIPE
        ) as run,
        pipe.open("wb"),  # opens once the stage reads it, and keeps the stage waiting
    ):
        run.terminate()
        assert run.communicate(timeout=60) == (None, b"")  # the stage shares stderr, so it has ended too
