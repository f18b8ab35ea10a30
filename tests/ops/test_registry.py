"""The aliases under crashes and races. tests/stages/test_promote.py has the ordinary paths."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from mlflow import MlflowClient

from anyray.errors import AnyrayError
from anyray.ops import versions
from anyray.ops.connection import connect
from anyray.ops.registry import Registry
from anyray.ops.turns import turn
from anyray.promotion.exposure import Exposure
from anyray.promotion.outcome import Gate
from tests.ops.mlflow_faults import each_crash, empty_study
from tests.promotion.builders import stored_model

EXPOSURE = Exposure(key_id="key", patients=(), images=())
FAILED = Gate(name="AUC", machine="../x", passed=False, detail="Too low.")


@pytest.fixture(autouse=True)
def light_packing(monkeypatch):
    """These tests register dozens of versions and serve none, so only the weights are packed."""

    def pack(folder, target):
        shutil.copytree(folder, target / versions.WEIGHTS)

    monkeypatch.setattr(versions, "save_pyfunc", pack)


@pytest.fixture
def models(tmp_path):
    return [stored_model(tmp_path / f"model-{number}", number) for number in range(4)]


@pytest.fixture
def study(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(folder := empty_study(tmp_path / "study", tmp_path_factory))
    return folder


def registry(name="chest"):
    with connect() as connection:
        return Registry(connection.client, name)


def register(folder, name="chest"):
    return registry(name).register(folder, EXPOSURE, registry().client.create_run("0"))


def promote(*folders, gates=()):
    for folder in folders:
        number = register(folder)
        assert registry().settle(number, registry().standing(number), list(gates), {})


def state():
    model = registry().client.get_registered_model("chest")
    return model.aliases, model.tags, {number: each.tags for number, each in registry().versions().items()}


def champion():
    return registry().holder("champion") if registry().exists() else None


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_crash_anywhere_in_a_promotion_is_mended_by_a_rerun(study, models, earlier):
    promote(*models[:earlier])
    before, states = champion(), []
    for _ in each_crash(study, lambda: promote(models[1])):
        assert champion() == before or registry().versions()[champion()].tags["gates"] == "passed"
        promote(models[1])
        states.append(state())
    promote(models[1])
    assert champion() == str(earlier + 1) and all(each == state() for each in states)


def test_a_crash_anywhere_in_a_refusal_leaves_the_champion(study, models):
    promote(models[0])
    for _ in each_crash(study, lambda: promote(models[1], gates=[FAILED])):
        assert champion() == "1"


@pytest.mark.parametrize("next_command", ["rollback", "promote"])
def test_a_rollback_that_crashed_is_finished_and_goes_back_only_once(study, models, next_command):
    promote(*models[:3])
    for done in each_crash(study, lambda: registry().rollback()):
        marks = done.count("set_model_version_tag")  # 0: not begun, 2: complete
        if next_command == "rollback" and marks < 2:
            assert registry().rollback() == ("3", "2")
        if next_command == "promote" and marks:
            assert registry().standing(register(models[2])).rolled_back_as == "3"
        assert champion() == ("2" if marks or next_command == "rollback" else "3")


def test_rollbacks_walk_back_through_champions_only(study, models):
    promote(models[0], models[1])
    promote(models[2], gates=[FAILED])
    promote(models[3], models[1])  # the champions were 1, 2, 4 and 2 again
    assert [registry().rollback(), registry().rollback()] == [("2", "4"), ("4", "1")]
    before = state()
    with pytest.raises(AnyrayError, match="no earlier champion"):
        registry().rollback()
    assert state() == before


def test_a_rollback_skips_a_deleted_version_and_refuses_a_damaged_one(study, models):
    promote(*models[:3])
    registry().client.delete_model_version("chest", "2")
    (weights,) = study.rglob(f"{registry().versions()['1'].tags['model_digest'][:16]}/**/*.safetensors")
    whole = weights.read_bytes()
    weights.write_bytes(whole[:-1])
    with pytest.raises(AnyrayError, match="not the ones that were registered"):
        registry().rollback()
    weights.write_bytes(whole)
    assert registry().rollback() == ("3", "1")


def test_a_version_whose_files_are_gone_is_not_judged_again(study, models):
    promote(models[0], gates=[FAILED])
    shutil.rmtree(study / ".anyray" / "artifacts")
    with pytest.raises(AnyrayError, match="files of version 1 are gone"):
        promote(models[0])
    registry().client.delete_model_version("chest", "1")
    promote(models[0])
    assert champion() == "2"


def test_a_rollback_holds_against_the_same_weights_from_newer_code(study, models, tmp_path):
    promote(*models[:2])
    registry().rollback()
    rebuilt = register(stored_model(tmp_path / "rebuilt", 1, code_version="2"))
    assert rebuilt == "3" and registry().standing(rebuilt).rolled_back_as == "2"


def test_a_rollback_passes_over_an_earlier_version_of_the_same_weights(study, models, tmp_path):
    promote(*models[:2], stored_model(tmp_path / "rebuilt", 1, code_version="2"))
    assert registry().rollback() == ("3", "1")


def test_a_retry_after_a_lost_reply_leaves_one_version(study, models, monkeypatch):
    create = MlflowClient.create_model_version
    monkeypatch.setattr(MlflowClient, "create_model_version", lambda *given: [create(*given), create(*given)])
    assert register(models[0]) == "1" and list(registry().versions()) == ["1"]


def test_of_promotions_at_once_one_wins_and_the_others_must_judge_again(mlflow_client, models):
    race, together = Registry(mlflow_client, "race"), threading.Barrier(3, timeout=120)

    def run(folder):
        number = race.register(folder, EXPOSURE, mlflow_client.create_run("0"))
        standing = race.standing(number)
        together.wait()
        return number, race.settle(number, standing, [], {})

    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(run, [models[0], models[0], models[1]]))
    assert results[0][0] == results[1][0] and list(race.versions()) == ["1", "2"]
    assert [number for number, settled in results if settled] == [race.holder("champion")]


def test_turns_never_overlap(mlflow_client):
    mlflow_client.create_registered_model("turns", description="0")

    def count(_):
        with turn(mlflow_client, "turns"):
            seen = int(mlflow_client.get_registered_model("turns").description)
            mlflow_client.update_registered_model("turns", str(seen + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(12)))
    model = mlflow_client.get_registered_model("turns")
    assert (model.description, model.tags) == ("12", {})
