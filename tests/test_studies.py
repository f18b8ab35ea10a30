"""A study keeps the files that `anyray init` gave it, so every release's must go on working.

tests/released has them. If a change to a stage fails here, give what is new a default. Where that can't be
done, raise dvc.yaml's format, and migrate the earlier ones.
"""

import shlex
import shutil
from pathlib import Path

import pytest

from anyray.catalogue import STAGES
from anyray.config import read_yaml
from anyray.errors import AnyrayError
from anyray.stages.runner import parser, run_stage
from anyray.studies import TEMPLATES

RELEASED = Path(__file__).with_name("released")
FILES = [*RELEASED.glob("dvc-*.yaml"), TEMPLATES / "dvc.yaml"]


@pytest.fixture
def params(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copyfile(RELEASED / "params-1.yaml", "params.yaml"))


def arguments(stage):
    return shlex.split(stage["cmd"])[2:]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_each_command_is_understood_and_dvc_watches_all_that_it_reads(file):
    for name, entry in read_yaml(file)["stages"].items():
        stage, needs = entry.get("do", entry), STAGES[name]
        given = vars(parser().parse_args(arguments(stage)))
        if name in ("fingerprint", "resolve", "snapshot"):  # they look for changes themselves
            continue
        paths = [*(given[flag] for flag in needs.inputs), *(p for flag in needs.gathers for p in given[flag])]
        assert all(any(Path(dep).is_relative_to(path) for dep in stage["deps"]) for path in paths), name
        watched = {key.split(".")[0] for key in stage["params"]}
        assert watched >= set(needs.sections) - ({"variants"} if name == "sweep" else set()), name


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_first_stage_accepts_every_released_format(params, file):
    run_stage(arguments(read_yaml(file)["stages"]["fingerprint"]))
    assert {path.name for path in Path("work/code").iterdir()} == {"core", "rest", "key", "server"}


def test_a_later_format_is_refused(params):
    with pytest.raises(AnyrayError, match="format 3, from a later anyray"):
        run_stage(["fingerprint", "--format", "3", "--out", "code"])


@pytest.mark.parametrize("section", ["sweep", "evaluate"])
def test_a_missing_gpu_stops_the_first_stage(params, section):
    params.write_text(params.read_text().replace(f"\n{section}:", f"\n{section}:\n  device: cuda:99"))
    with pytest.raises(AnyrayError, match=rf"params\.yaml: {section}\.device: .*no such GPU"):
        run_stage(["fingerprint", "--out", "code"])
