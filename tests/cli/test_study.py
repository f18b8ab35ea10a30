import subprocess
import sys
from pathlib import Path

import pytest

from anyray.config import load_params
from anyray.fingerprint import code_version
from anyray.imaging.phantoms import write_phantoms
from anyray.studies import study_files
from tests.study import command


@pytest.fixture
def export(tmp_path):
    write_phantoms(tmp_path / "my export", training=2, others=0, side=128)
    return ("--images", "my export/images", "--labels", "my export/labels.csv", "--train-on", "phantom-dr")


def test_init_writes_the_paper_preset_with_telemetry_off(tmp_path, export):
    command(
        "anyray", "init", "Thorax Studie", *export, "--preset", "paper", "--target", "nodule", cwd=tmp_path
    )
    params = load_params(tmp_path / "Thorax Studie/params.yaml")
    assert (params.name, params.source.images) == ("Thorax-Studie", str(tmp_path / "my export/images"))
    assert (params.crop.size, params.repeats.seeds, params.cohort.targets) == (512, 10, ("nodule",))
    assert (params.train.optimiser, params.train.learning_rate, params.train.batch) == ("adam", 0.003, 4)
    config = (tmp_path / "Thorax Studie/.dvc/config").read_text().lower()
    assert "analytics = false" in config
    assert "check_update = false" in config


def test_init_beside_the_data_keeps_it_out_of_git_and_never_overwrites(tmp_path, export):
    command("anyray", "init", ".", *export, cwd=tmp_path)
    assert "export" not in command("git", "status", "--short", "-uall", cwd=tmp_path).stdout
    assert "exists already" in command("anyray", "init", ".", *export, cwd=tmp_path, check=False).stderr
    assert "not the demo" in command("anyray", "demo", ".", cwd=tmp_path, check=False).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("S", "--train-on", "phantom-rd"), "phantom-dr"),
        (("S", "--images", "nowhere"), "There is nothing at nowhere"),
        (("S", "--images", "my export/labels.csv"), "must be a folder"),
        (("my export/images/S",), "can't be inside"),
    ],
)
def test_init_names_the_mistake_and_makes_nothing(tmp_path, export, arguments, message):
    done = command("anyray", "init", *export, *arguments, cwd=tmp_path, check=False)
    assert done.stderr.startswith("Error: ")
    assert message in done.stderr
    assert not (tmp_path / arguments[0]).exists()


def test_the_repositorys_own_study_is_the_demo():
    for name, text in study_files("demo", {}).items():
        assert (Path(__file__).parents[2] / name).read_text() == text, "run `make demo-files`"


def python(code, cwd):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=cwd)


def test_help_imports_nothing_heavy(tmp_path):
    assert (
        python(
            "import anyray.cli, sys; print({'numpy', 'pydantic', 'torch'} & set(sys.modules))", tmp_path
        ).stdout
        == "set()\n"
    )


def test_the_version_is_the_one_that_models_name(tmp_path):
    assert command("anyray", "--version", cwd=tmp_path).stdout == f"anyray {code_version()}\n"


@pytest.mark.parametrize(("ending", "status"), [("sys.exit()", 0), ("sys.exit(2)", 2), ("1 / 0", 1)])
def test_exit_handlers_and_output_are_finished_but_python_is_not_taken_apart(tmp_path, ending, status):
    """Triton prints pages about leaks if that is done by halves, as it is after gc.freeze."""
    code = f"""
import atexit, sys, anyray.cli
class Loud:
    def __del__(self): print("taken apart")
loud = Loud()
anyray.cli.app = lambda: (atexit.register(print, "handler"), {ending})
anyray.cli.main()"""
    done = python(code, tmp_path)
    assert (done.returncode, done.stdout) == (status, "handler\n")


def without_extras(*arguments, cwd):
    missing = ["boto3", "dulwich", "dvc", "great_expectations", "kfp", "matplotlib", "mlflow", "pyarrow"]
    code = f"import sys; sys.modules.update(dict.fromkeys({missing})); sys.argv[1:] = {arguments}"
    return python(f"{code}; from anyray.cli import main; main()", cwd)


def test_predict_needs_no_extra_and_other_commands_name_theirs(finished_study):
    done = without_extras("predict", "models/xm/seed-0", "export/images/phantom-cr", cwd=finished_study)
    assert "Scored 12 of 12" in done.stderr
    assert 'pip install ".[study]"' in without_extras("run", cwd=finished_study).stderr
    assert (
        'pip install ".[registry]"'
        in without_extras("predict", "models:/a@b", ".", cwd=finished_study).stderr
    )
