"""One tiny study that has been run from end to end, for tests to read or copy.

`finished_study` is made once for all test processes. Only read it: `study` is a copy to change or rerun.
It has two variants (`xm` and `dst`) with two seeds each, and its own MLflow store. Its phantoms lie
inside it, in export/images and export/labels.csv, so a copy is up to date as it stands.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from filelock import FileLock
from ruamel.yaml import YAML

KEY = "the tests' pseudonym key"
SCRIPTS = Path(sysconfig.get_path("scripts"))
ENVIRONMENT = {**os.environ, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
SETTINGS = {
    "name": "tiny",
    "source": {"images": "export/images", "labels": "export/labels.csv"},
    "cohort": {"train_on": "phantom-dr", "test_share": 0.25, "frame": 128},
    "crop": {"size": 64},
    "repeats": {"seeds": 2, "validation_share": 0.3},
    "train": {"backbone": "test_resnet", "weights": "random", "steps": 30, "batch": 4, "validations": 2},
    "sweep": {"gamma": [0.5], "sharpness": [4], "noise": [0.04]},
}


def command(*arguments, cwd, check=True, **environment):
    """Run `anyray`, `dvc` or `git` as a user would, and return the finished process."""
    person = {"NAME": "Test", "EMAIL": "test@example.invalid"}
    done = subprocess.run(
        [str(argument) for argument in arguments],
        cwd=cwd,
        env={
            **os.environ,
            **{f"GIT_{role}_{key}": person[key] for role in ("AUTHOR", "COMMITTER") for key in person},
            "PATH": ENVIRONMENT["PATH"],
            "DVC_NO_ANALYTICS": "1",
            **environment,
        },
        capture_output=True,
        text=True,
    )
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def make_study(folder):
    """Write the tiny study and its phantoms, without running it."""
    from anyray.imaging.phantoms import write_phantoms
    from anyray.ops.dvc import make_repository
    from anyray.studies import write_study

    write_study(folder, "quick", SETTINGS)
    params = YAML().load(folder / "params.yaml")
    params["variants"] = {name: params["variants"][name] for name in ("xm", "dst")}
    YAML().dump(params, folder / "params.yaml")
    write_phantoms(folder / "export", training=100, others=12, side=128)
    make_repository(folder)
    (folder / ".anyray").mkdir()
    (folder / ".anyray/key").write_text(KEY)


def copy_study(study, target):
    return Path(shutil.copytree(study, target, symlinks=True))


@pytest.fixture(scope="session")
def finished_study(tmp_path_factory):
    """The study's folder. What `anyray run` printed is in run.log, beside it."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder, log = shared / "tiny", shared / "run.log"
    with FileLock(shared / "tiny.lock"):
        if not log.exists():
            shutil.rmtree(folder, ignore_errors=True)
            make_study(folder)
            done = command("anyray", "run", cwd=folder, MLFLOW_TRACKING_URI="")
            log.write_text(done.stdout + done.stderr)
    return folder


@pytest.fixture
def study(finished_study, tmp_path):
    return copy_study(finished_study, tmp_path / "tiny")
