import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from scipy.special import expit

import anyray
from anyray import stats
from anyray.cohort.splits import is_validation
from anyray.config.learning import Sweep, Variant
from anyray.learning import sweep
from anyray.learning.calibration import fit_platt
from anyray.learning.card import find_models
from anyray.learning.heatmaps import heatmap, overlay, write_heatmaps
from anyray.learning.model import WEIGHTS, Model
from anyray.learning.scoring import score_crops
from anyray.store import ImageSet
from tests import models

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture(scope="module")
def model():
    return anyray.load(models.trained() / "seed-0")


@pytest.fixture(scope="module")
def images():
    return ImageSet.open(models.prepared() / "frames")


def test_predict_keeps_the_order_and_goes_on_after_a_bad_file(model, images, tmp_path):
    frames = images.read("frames", slice(2))
    for name, pixels in {"b.png": frames[0], "c.png": frames[0][::-1], "d.png": frames[1]}.items():
        Image.fromarray(pixels).save(tmp_path / name)
    (tmp_path / "a.dcm").write_bytes(b"rubbish")
    table = model.predict([tmp_path / "d.png", str(tmp_path), tmp_path / "gone.dcm"])
    assert list(table) == ["path", "score", "abnormal", "problem"]
    assert list(table["path"]) == [
        str(tmp_path / n) for n in ("d.png", "a.dcm", "b.png", "c.png", "d.png", "gone.dcm")
    ]
    refused = [False, True, False, True, False, True]
    assert (
        list(table["score"].isna())
        == list(table["abnormal"].isna())
        == list(table["problem"] != "")
        == refused
    )
    assert "upside down" in table["problem"][3]
    assert table["abnormal"][0] == (table["score"][0] >= model.threshold)
    assert model.predict(tmp_path / "d.png")["score"][0] == pytest.approx(table["score"][0], abs=1e-4)
    assert model.predict([]).empty


def test_batches_scored_side_by_side_give_the_same_table(model, images, tmp_path, monkeypatch):
    for row, pixels in enumerate(images.read("frames", slice(11))):
        Image.fromarray(pixels[::-1] if row % 4 == 1 else pixels).save(tmp_path / f"{row:02}.png")
    (tmp_path / "05.dcm").write_bytes(b"rubbish")
    monkeypatch.setattr("anyray.learning.model.batch_for", lambda size, device: 2)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 1)
    tables = []
    for cores in "13":
        monkeypatch.setenv("ANYRAY_CORES", cores)
        tables.append(model.predict(tmp_path))
    pd.testing.assert_frame_equal(*tables)
    assert tables[0]["score"].nunique() == 8


def test_an_overlay_is_red_at_the_peak_and_leaves_cold_parts_as_they_were():
    pixels = np.tile(np.linspace(0, 1, 256), (40, 1))
    heat = np.zeros((8, 8), np.float32)
    heat[:, :2] = 1
    drawn = overlay(pixels, heat)
    np.testing.assert_array_equal(drawn[20, 128:], np.repeat(np.arange(128, 256)[:, None], 3, 1))
    np.testing.assert_allclose(drawn[20, 0], 0.55 * np.array([122, 4, 3]), atol=1)  # the top of Turbo


def test_the_threshold_reaches_its_sensitivity_on_the_seeds_validation_images(model, images):
    held = is_validation(images.table["bucket"], 0, models.REPEATS.validation_share)
    scores = score_crops([models.trained() / "seed-0"], ImageSet.open(models.prepared() / "crops"), "cpu")[0]
    np.testing.assert_allclose(model.score_frames(images.read("frames", slice(None)))[0], scores, atol=1e-4)
    labels = images.table["label"].to_numpy()
    assert stats.operating_point(labels[held], scores[held], model.threshold).sensitivity >= 0.9
    assert stats.auc(labels[held], scores[held]) == pytest.approx(model.card.validation_auc)


def test_a_seed_trained_apart_gives_the_same_bytes(tmp_path):
    apart = models.train_models(tmp_path / "out", seeds="1", checkpoints=str(tmp_path / "checkpoints"))
    assert [folder.name for folder in apart.iterdir()] == ["seed-1"]
    for file in (apart / "seed-1").iterdir():
        assert file.suffix in (".json", ".safetensors")
        assert file.read_bytes() == (models.trained() / "seed-1" / file.name).read_bytes()
    assert not list((tmp_path / "checkpoints").rglob("*.safetensors"))


def test_a_dst_model_is_saved_without_its_auxiliary_branch(tmp_path):
    folder = models.train_models(tmp_path, Variant(normalisation="xm", objective="dst"), seeds="0") / "seed-0"
    assert load_file(folder / WEIGHTS).keys() == load_file(models.trained() / "seed-0" / WEIGHTS).keys()
    curves = json.loads((folder / "history.json").read_text())["curves"]
    assert set(curves) == {"loss", "auxiliary", "adversarial", "consistency", "gate", "validation"}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (WEIGHTS, "x", "damaged"),
        ("model.json", "{", "damaged"),
        ("model.json", '{"format": 4, "new": 1}', "newer"),
    ],
)
def test_a_broken_model_says_what_is_wrong(tmp_path, file, content, message):
    (models.write_model(tmp_path / "model") / file).write_text(content)
    with pytest.raises(anyray.AnyrayError, match=message):
        anyray.load(tmp_path / "model")


@pytest.mark.parametrize(("number", "added"), [(1, []), (2, ["by_cells", "started_from"])])
def test_a_model_of_an_earlier_format_scores_as_it_did(tmp_path, model, images, number, added):
    folder = models.write_model(tmp_path / "model")
    keys = [*json.loads((RELEASED / "model-1.json").read_text()), *added]
    now = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps({key: now[key] for key in keys} | {"format": number}))
    frames = images.read("frames", slice(4))
    np.testing.assert_array_equal(anyray.load(folder).score_frames(frames)[0], model.score_frames(frames)[0])


def test_a_model_keeps_its_cells_and_its_antialiasing_once_loaded(tmp_path, images):
    robust = Variant(
        normalisation="xm", augmentation="machines", objective="locating", train={"antialiased": True}
    )
    model = anyray.load(models.train_models(tmp_path, robust, seeds="0") / "seed-0")
    held = np.flatnonzero(is_validation(images.table["bucket"], 0, models.REPEATS.validation_share))
    frames, labels = images.read("frames", held), images.table["label"].to_numpy()[held]
    scores = model.score_frames(frames)[0]
    assert model.network.by_cells and model.card.antialiased
    assert stats.threshold_at_sensitivity(labels, scores, 0.9) == pytest.approx(model.threshold, abs=1e-4)
    assert heatmap(model, frames[0]).max() == pytest.approx(scores[0], rel=0.3)


def test_only_the_named_seeds_are_found():
    assert list(find_models([models.prepared()], ["xm"], 1)) == [("xm", 0)]
    with pytest.raises(anyray.AnyrayError, match="no model for seed 2"):
        find_models([models.prepared()], ["xm"], 3)


def test_a_backup_of_a_variant_is_never_found(tmp_path):
    for name in ("a", "xm", "xm-march", "z"):
        shutil.copytree(models.trained() / "seed-0", tmp_path / name / "seed-0")
    assert find_models([tmp_path], ["xm"], 1) == {("xm", 0): tmp_path / "xm/seed-0"}


def test_heat_stays_inside_the_crop_and_peaks_at_the_score(model, images):
    frames = images.read("frames", slice(8))
    heats, scores = np.stack([heatmap(model, frame) for frame in frames]), model.score_frames(frames)[0]
    assert heats.max() > 0.1
    assert (heats.max((1, 2)) <= 1.5 * scores).all()
    for heat, box in zip(heats, model.crop(model.to_frames(frames)).boxes * 128, strict=True):
        assert not heat[max(0, int(box[3]) + 1) :].any()


def test_a_heatmap_among_the_images_is_not_scored(model, images, tmp_path):
    Image.fromarray(images.read("frames", slice(1))[0]).save(tmp_path / "chest.png")
    write_heatmaps(model, model.predict(tmp_path), tmp_path / "heat")
    assert list(model.predict(tmp_path)["problem"]) == ["", "a heatmap that anyray drew, not a radiograph"]


def test_the_sweep_equals_perturbing_and_predicting_each_model_in_turn(images):
    both = [Model.load(models.trained() / f"seed-{seed}") for seed in range(2)]
    shown = sweep.conditions(Sweep(gamma=[1, 2], sharpness=[], noise=[], machines=["high-kv"]))
    chosen = np.stack([np.arange(40) < 30, np.arange(40) >= 20])
    table = pd.concat(sweep.sweep(both, images, chosen, shown))
    for model, rows in zip(both, chosen, strict=True):
        frames = model.to_frames(images.read("frames", np.flatnonzero(rows)))
        crops, through = model.crop(frames), model.crop(sweep.PROFILES["high-kv"](frames, torch.Generator()))
        inputs = {"": crops[:2], "2": (crops.pixels**2, crops.masks), "high-kv": through[:2]}
        scores = {
            level: model.score_normalised(model.normalisation(*given)) for level, given in inputs.items()
        }
        for level, found in table[table["seed"] == model.card.seed].groupby("level"):
            np.testing.assert_allclose(found["score"], scores[level], atol=5e-3)
            calls = found["score"].to_numpy() >= model.threshold
            assert list(found["flipped"]) == list(calls != (scores[""] >= model.threshold))


def test_a_refused_image_counts_as_a_flip(model, images, monkeypatch):
    monkeypatch.setitem(
        sweep.PROFILES,
        "inverting",
        type("Inverting", (), {"held_out": True, "__call__": lambda _, x, __: 1 - x})(),
    )
    shown = [sweep.Condition("clean"), sweep.Condition("machine", "inverting")]
    found = pd.concat(sweep.sweep([model], images, np.ones((1, 40), bool), shown)).query(
        "effect == 'machine'"
    )
    assert found["flipped"].all()
    assert found["score"].isna().all()


def test_choosing_a_model_never_sees_a_held_out_machine():
    chosen = sweep.for_validation(sweep.conditions(Sweep()))
    assert not any(condition.held_out for condition in chosen)
    assert [c.level for c in chosen if c.effect != "machine"] == ["", "0.2", "5", "-12", "12", "0.1"]


def test_calibration_recovers_a_known_line_and_survives_separated_classes():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 3, 20_000)
    assert fit_platt((rng.random(20_000) < expit(0.5 * logits - 1)).astype(int), logits) == pytest.approx(
        (0.5, -1), abs=0.05
    )
    # Platt's targets for two cases of each class are 1/4 and 3/4.
    assert fit_platt(np.array([0, 0, 1, 1]), np.array([-1.0, -1, 1, 1])) == pytest.approx(
        (np.log(3), 0), abs=1e-4
    )
