"""Promotion from end to end, with real models, on a real MLflow server and in a study's own store."""

import base64
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from mlflow.artifacts import download_artifacts
from typer.testing import CliRunner

import anyray
from anyray.cli import app
from anyray.errors import AnyrayError
from anyray.imaging.phantoms import write_phantoms
from anyray.ops.connection import connect, safe_key
from anyray.ops.registry import Registry
from anyray.promotion.identity import first_weights_digest
from anyray.promotion.outcome import print_outcome
from anyray.store import ImageSet
from tests.ops.mlflow_faults import empty_study
from tests.promotion.studies import Study, write_material
from tests.servers import mlflow_process

AWAY = "IH_CR3,<b>"


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    return write_material(tmp_path_factory.mktemp("material"))


@pytest.fixture
def study(material, tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(folder := empty_study(tmp_path / "study", tmp_path_factory))
    return Study(shutil.copytree(material, folder, dirs_exist_ok=True), tmp_path.name)


@pytest.fixture
def registry(study):
    """On the server if the test asks for that first, and otherwise in the study's own store."""
    with connect() as connection:
        return Registry(connection.client, f"{study.name}.synthetic")


def failed(outcome):
    return {
        (gate["name"], gate["machine"]): gate["detail"] for gate in outcome["gates"] if not gate["passed"]
    }


def aliases(registry):
    model = registry.client.get_registered_model(registry.name)
    return {alias: str(version) for alias, version in model.aliases.items()}


def test_first_better_repeated_and_rolled_back(mlflow_client, study, registry, capfd):
    first = study.promote("bad")
    assert (first["version"], first["promoted"], first["champion"]) == ("1", True, "1")
    assert aliases(registry) == {"champion": "1", "challenger": "1"}

    better = study.promote("good")
    assert better["promoted"] and aliases(registry) == {"champion": "2", "challenger": "2"}
    assert "AUC 1.000 against 0.000 for version 1, on 16 unseen images" in better["gates"][-1]["detail"]
    assert study.promote("good") == better and list(registry.versions()) == ["1", "2"]
    assert capfd.readouterr() == ("", "")

    rollback = CliRunner().invoke(app, ["rollback", "--model", registry.name])
    assert rollback.exit_code == 0 and "Version 1 is the champion" in rollback.stdout
    again = study.promote("good")
    assert not again["promoted"] and list(failed(again)) == [("rollback history", None)]
    assert aliases(registry) == {"champion": "1", "challenger": "2"}
    assert anyray.load(f"models:/{registry.name}@champion").card.slope < 0


def test_a_worse_model_is_refused_with_its_numbers(mlflow_client, study, registry, capsys):
    study.promote("good")
    refused = study.promote("bad", min_auc=0.5)
    assert (refused["promoted"], refused["champion"]) == (False, "1")
    assert set(failed(refused)) == {(g, m) for g in ("AUC", "non-inferiority") for m in ("phantom-dr", AWAY)}
    assert aliases(registry) == {"champion": "1", "challenger": "2"}

    tags = registry.versions()["2"].tags
    assert tags["gates"] == "failed"
    assert "AUC 0.000 against 1.000" in tags[f"failed/non-inferiority/{safe_key(AWAY)}"]
    print_outcome(study.folder / "promotion.json")
    shown = capsys.readouterr().out
    assert "WARNING" not in shown
    assert "version 1 stays the champion" in shown and f"Failed AUC on {AWAY}: AUC 0.000" in shown


def test_a_champion_that_slips_is_named_when_its_challenger_is_refused(study):
    study.promote("bad")
    refused = study.promote("bad", card={"threshold": 0.123}, min_auc=0.5)
    assert (refused["version"], refused["champion"]) == ("2", "1")
    assert refused["headline"].startswith(
        f"WARNING: On today's images the champion fails AUC on {AWAY}, AUC on"
    )


@pytest.mark.parametrize(("card", "lost"), [({"format": 2}, False), ({"code_version": "earlier"}, True)])
def test_a_model_that_an_earlier_release_rolled_back_stays_withdrawn(study, registry, card, lost):
    study.promote("bad")
    study.promote("good", card=card)
    registry.rollback()
    earlier = first_weights_digest(study.folder / "models/seed-0")
    registry.client.set_model_version_tag(registry.name, "2", "weights_digest", earlier)
    if lost:
        shutil.rmtree(Path.from_uri(registry.versions()["2"].source))
    again = study.promote("good", min_auc=0.5)
    assert (again["version"], list(failed(again))) == ("3", [("rollback history", None)])
    assert again["headline"].startswith("WARNING")


def test_new_test_data_judges_the_same_version_again(study, registry):
    whole = ImageSet.open(study.folder / "test").table

    def with_a_small_machine(table):
        return table.assign(machine=["new", *table.machine[1:]])

    study.change("test", with_a_small_machine)
    assert list(failed(study.promote("good"))) == [("enough cases", "new")]
    assert aliases(registry) == {"challenger": "1"}
    with pytest.raises(AnyrayError, match="No version has passed its gates"):
        anyray.load(f"models:/{registry.name}@champion")
    with pytest.raises(AnyrayError, match="no champion to roll back"):
        registry.rollback()

    study.change("test", lambda _: whole, data_hash="more")
    assert study.promote("good")["promoted"]
    tags = registry.versions()["1"].tags
    assert (tags["gates"], tags["test_data_hash"]) == ("passed", "more")
    assert not [key for key in tags if key.startswith("failed")]

    study.change("test", with_a_small_machine)
    slipped = study.promote("good")
    assert slipped["promoted"] and slipped["headline"].startswith("WARNING")
    assert registry.versions()["1"].tags["gates"] == "failed" and list(registry.versions()) == ["1"]
    assert "unproven on new" in study.promote("good", unproven=["new"])["headline"]


def test_the_champion_is_not_scored_on_its_own_patients(study, registry):
    study.promote("bad")
    learnt = ImageSet.open(study.folder / "development").table.patient
    study.change("development", lambda table: table.iloc[2:])
    away = ImageSet.open(study.folder / "test").table.query("machine == @AWAY").index[:2]
    returned = dict(zip(away, learnt[:2], strict=True))
    study.change(
        "test", lambda table: table.assign(patient=[returned.get(*row) for row in table.patient.items()])
    )
    details = {gate["machine"]: gate["detail"] for gate in study.promote("good")["gates"][-2:]}
    assert "on 14 unseen images" in details[AWAY] and "on 16 unseen images" in details["phantom-dr"]

    study.change("development", lambda table: table.iloc[2:], key_id="another")
    study.change("test", key_id="another")
    refused = study.promote("good", card={"code_version": "next"})
    assert "ANYRAY_PSEUDONYM_KEY" in failed(refused)["non-inferiority", None] and refused["champion"] == "2"


def test_a_champion_from_elsewhere_is_neither_replaced_nor_loaded(study, registry):
    registry.client.create_registered_model(registry.name)
    run = registry.client.create_run("0").info
    registry.client.create_model_version(registry.name, f"{run.artifact_uri}/model", run.run_id)
    registry.client.set_registered_model_alias(registry.name, "champion", "1")
    assert "not registered by anyray" in failed(study.promote("good"))["non-inferiority", None]
    with pytest.raises(AnyrayError, match="not registered by anyray"):
        anyray.load(f"models:/{registry.name}@champion")


def test_a_real_model_has_its_own_name_and_is_not_proven_on_phantoms(study, registry):
    outcome = study.promote("good", card={"synthetic": False})
    assert outcome["model"] == study.name and not registry.exists()
    assert list(failed(outcome)) == [("data checks", None)]


def test_a_model_of_other_data_is_an_error(study):
    with pytest.raises(AnyrayError, match="come from other data"):
        study.promote("good", card={"data_hash": "older"})


def test_the_champion_loads_from_inside_a_study_that_was_moved(study, tmp_path, monkeypatch):
    name = study.promote("good")["model"]
    moved = study.folder.rename(tmp_path / "Röntgen #2")
    monkeypatch.chdir(moved / "models")
    frames = ImageSet.open(moved / "test").read("frames", slice(4))
    expected = anyray.load(moved / "good").score_frames(frames)[0]
    for address in (f"models:/{name}@champion", f"models:/{name}/1"):
        assert (anyray.load(address).score_frames(frames)[0] == expected).all()
    for address, message in {
        f"models:/{study.name}@champion": f"phantoms is called {name}",
        f"models:/{name}/2": "has no version 2",
        f"models:/{name}": "Write models:/NAME@champion",
    }.items():
        with pytest.raises(AnyrayError, match=message):
            anyray.load(address)


def test_a_folder_loads_without_mlflow(material):
    script = "import sys, anyray; anyray.load(sys.argv[1]); sys.exit('mlflow' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, material / "good"]).returncode == 0


def test_the_served_model_agrees_with_predict(mlflow_client, study, registry, tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    study.promote("good")
    source = registry.versions()["1"].source
    packed = Path(download_artifacts(source, dst_path=tmp_path / "packed"))
    files = [path for path in packed.rglob("*") if path.is_file()]
    assert not [path for path in files if path.suffix in (".pkl", ".pyc") or path.name == "exposure.json"]
    places = (
        f"{tempfile.gettempdir()}/tmp",
        str(tmp_path),
        str(Path(anyray.__file__).parent),
        sys.prefix,
        "p0-1",
    )
    assert not [path for path in files for place in places if place.encode() in path.read_bytes()]
    needs = (packed / "requirements.txt").read_text()
    assert "torch==" in needs and "anyray" not in needs and (packed / "code/anyray/loading.py").exists()
    assert anyray.load(packed).card == anyray.load(study.folder / "good").card

    write_phantoms(tmp_path / "new", training=2, others=1, side=160)
    (tmp_path / "new" / "images" / "unreadable").write_bytes(b"no image")
    plain = next((tmp_path / "new" / "images" / "phantom-dr").iterdir())
    plain.write_bytes(plain.read_bytes()[:-4] + bytes(4))  # NumPy's byte strings lose trailing zeros
    expected = anyray.load(study.folder / "good").predict(tmp_path / "new" / "images")
    encoded = [base64.b64encode(Path(path).read_bytes()).decode() for path in expected.path]
    assert expected.score.notna().sum() >= 2 and expected.score.std() > 1e-3

    serve = ["models", "serve", "--env-manager", "local", "--model-uri", f"models:/{registry.name}@champion"]
    with mlflow_process(serve, tmp_path, "/ping") as address:
        for body in (
            {"dataframe_records": [{"file": each} for each in encoded]},
            {"inputs": {"file": encoded}},
        ):
            request = Request(
                f"{address}/invocations", json.dumps(body).encode(), {"Content-Type": "application/json"}
            )
            with urlopen(request, timeout=300) as reply:
                answers = json.load(reply, parse_constant=pytest.fail)["predictions"]
            for answer, row in zip(answers, expected.itertuples(), strict=True):
                score, call = (
                    (None, None) if row.problem else (pytest.approx(row.score, abs=1e-4), row.abnormal)
                )
                assert answer == {"score": score, "abnormal": call, "problem": row.problem}
    assert answers[-1]["problem"]
