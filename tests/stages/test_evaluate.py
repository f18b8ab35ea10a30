"""Evaluate, report and gallery in turn, on phantoms and small untrained networks."""

import base64
import io
import re
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from safetensors.torch import save_file

from anyray.config.cohort import Repeats
from anyray.config.crop import Crop
from anyray.config.evaluation import Evaluate
from anyray.config.learning import Variant
from anyray.errors import AnyrayError
from anyray.evaluation.results import Results
from anyray.files import write_json
from anyray.imaging.chest import ChestCheck
from anyray.imaging.cropping import Cropper
from anyray.imaging.phantoms import phantom
from anyray.learning.model import WEIGHTS, Model
from anyray.learning.networks import Classifier
from anyray.ops.connection import connect
from anyray.ops.tracking import parent_run
from anyray.stages import crop, evaluate, gallery, report
from tests.evaluation.studies import cases, score_rows, sweep_rows
from tests.ops.mlflow_faults import empty_study
from tests.promotion.builders import image_set, stored_model
from tests.stats.references import kernel

CROP = Crop(size=64)
TABLE = cases({"home": (6, 6), "<b>x</b>": (2, 0)})
NAMED = {
    "variants": {"baseline": Variant(normalisation="none"), "xm": Variant(normalisation="xm")},
    "repeats": Repeats(seeds=2),
}


def untrained(folder, variant, seed, backbone="test_resnet", spread=1.0):
    normalisation = "xm" if variant == "xm" else "none"
    card = {"variant": variant, "seed": seed, "normalisation": normalisation, "backbone": backbone}
    folder = stored_model(folder / variant / f"seed-{seed}", crop=CROP, **card)
    network = Classifier(backbone, CROP.size, seed=seed)
    head = network.backbone.get_classifier().weight
    head.data = spread * torch.randn(head.shape, generator=torch.Generator().manual_seed(seed))
    save_file({key: value.contiguous() for key, value in network.state_dict().items()}, folder / WEIGHTS)
    ChestCheck.load().save(folder)
    Cropper.load(CROP).save(folder)


def run_evaluate(study, out, models=None, **named):
    paths = {"crops": study / "crops", "models": [models or study / "models"], "sweeps": [study / "sweeps"]}
    outputs = {"results": out / "results", "scores": out / "scores.parquet"}
    evaluate.run(**NAMED | named, evaluate=Evaluate(device="cpu"), **paths, **outputs)


@pytest.fixture(scope="module")
def frames():
    rng = np.random.default_rng(0)
    return np.stack([65535 * phantom(rng, 128, bool(label)).pixels for label in TABLE.label]).astype(
        np.uint16
    )


@pytest.fixture(scope="module")
def study(tmp_path_factory, frames):
    """It also holds a variant and a seed that the settings no longer name."""
    folder = tmp_path_factory.mktemp("study")
    with image_set(folder / "test", TABLE).writer("frames", (128, 128), np.uint16) as append:
        append(frames)
    crop.run(crop=CROP, frames=folder / "test", out=folder / "crops")
    for variant, rows in sweep_rows(score_rows(TABLE), "home").groupby("variant"):
        (folder / "sweeps" / variant).mkdir(parents=True)
        rows.to_parquet(folder / "sweeps" / variant / "scores.parquet")
        for seed in range(3):
            untrained(folder / "models", variant, seed)
    run_evaluate(folder, folder)
    outcome = {"model": "chest", "version": "1", "variant": "xm", "seed": 1, "promoted": False}
    write_json(folder / "promotion.json", outcome | {"champion": None, "headline": "Refused.", "gates": []})
    return folder


def test_the_results_come_from_the_named_models_own_scores(study, frames):
    rows = pd.read_parquet(study / "scores.parquet")
    assert set(zip(rows.variant, rows.seed, strict=True)) == {
        (v, s) for v in NAMED["variants"] for s in (0, 1)
    }
    model, own = Model.load(study / "models/xm/seed-1"), rows.query("variant == 'xm' and seed == 1")
    assert own.score.tolist() == pytest.approx(model.score_frames(frames)[0], abs=1e-4)
    assert own.score.std() > 1e-3 and own.abnormal.equals(own.score >= model.threshold)

    results = Results.read(study / "results")
    aucs = [
        kernel(s.label, s.score).mean()
        for _, s in rows.query("variant == 'xm' and machine == 'home'").groupby("seed")
    ]
    assert results.auc.query("variant == 'xm'").auc.tolist() == pytest.approx(
        [np.mean(aucs), np.nan], nan_ok=True
    )
    assert set(results.stability.variant) == set(NAMED["variants"])


def test_a_second_run_writes_the_same_bytes(study, tmp_path):
    run_evaluate(study, tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(files) == 8
    assert all(path.read_bytes() == (study / path.relative_to(tmp_path)).read_bytes() for path in files)


def test_a_diverged_model_is_named(study, tmp_path):
    untrained(tmp_path / "models", "xm", 0, spread=np.nan)
    named = {"variants": {"xm": NAMED["variants"]["xm"]}, "repeats": Repeats(seeds=1)}
    with pytest.raises(AnyrayError, match=r"Seed 0 of xm .* diverged"):
        run_evaluate(study, tmp_path, tmp_path / "models", **named)


def test_the_report_is_added_to_the_run(study, tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(here := empty_study(tmp_path / "study", tmp_path_factory))
    counts = {"files": 14, "label_rows": 14, "used": 14, "skipped": {}, "set_aside": {}, "excluded": {}}
    write_json(here / "cohort.json", counts | {"data_hash": "all", "kappa": None, "groups": []})
    write_json(here / "validation.json", {"checks": []})
    write_json(here / "run.json", {"experiment": "chest", "key": "k", "run_id": "r"})
    report.run(
        name="chest",
        **NAMED,
        evaluate=Evaluate(),
        summary=here / "cohort.json",
        validation=here / "validation.json",
        results=study / "results",
        scores=study / "scores.parquet",
        promotion=study / "promotion.json",
        run=here / "run.json",
        models=[study / "models"],
        out=here / ".partial-report.html",
    )
    assert "variant xm, seed 1" in (here / ".partial-report.html").read_text("utf-8")
    with connect() as connection:
        run = parent_run(connection, here / "run.json")
        assert [each.path for each in connection.client.list_artifacts(run.info.run_id)] == ["report.html"]


def run_gallery(study, models, out):
    paths = {
        "test": study / "test",
        "scores": study / "scores.parquet",
        "promotion": study / "promotion.json",
    }
    gallery.run(**NAMED, **paths, models=[models], out=out)
    return out.read_text("utf-8")


def test_the_gallery_shows_crops_normalisations_and_the_worst_errors_first(study, tmp_path):
    html = run_gallery(study, study / "models", tmp_path / "gallery.html")
    own = pd.read_parquet(study / "scores.parquet").query("variant == 'xm' and seed == 1")
    missed = own.query("label == 1 and not abnormal").nsmallest(8, "score")
    alarms = own.query("label == 0 and abnormal").nlargest(8, "score")
    assert re.findall(r"digest\d+", html.partition('id="errors"')[2]) == [*missed.image, *alarms.image] != []

    sources = re.findall(r'src="data:image/jpeg;base64,([^"]*)"', html)
    assert len(sources) == html.count("src=") == (6 + 2) + 2 * 2 + 2 * (len(missed) + len(alarms))
    pictures = [np.array(Image.open(io.BytesIO(base64.b64decode(source))), int) for source in sources]
    assert all(picture.std() > 10 for picture in pictures)
    assert np.abs(pictures[8] - pictures[9]).mean() > 2  # one crop, under two normalisations
    assert "Keep this file private" in html and "<b>x</b>" not in html


def test_a_backbone_without_heatmaps_still_gets_a_gallery(study, tmp_path):
    models = shutil.copytree(study / "models", tmp_path / "models")
    shutil.rmtree(models / "xm/seed-1")
    untrained(models, "xm", 1, backbone="test_vit")
    assert "This backbone has no heatmaps" in run_gallery(study, models, tmp_path / "gallery.html")
