import pandas as pd
import pytest

from anyray.cli import registry as commands
from anyray.errors import AnyrayError
from anyray.ops.connection import connect
from anyray.ops.registry import Registry
from anyray.promotion.exposure import Exposure
from anyray.promotion.outcome import Gate
from tests.ops.mlflow_faults import empty_study
from tests.promotion.builders import image_set, stored_model

PARAMS = """
name: chest
source: {images: images, labels: labels.csv}
cohort: {train_on: home}
variants: {xm: {normalisation: xm}}
""" + "".join(
    f"{name}: {{}}\n" for name in ("checks", "crop", "repeats", "train", "sweep", "evaluate", "promote")
)


def test_rollback_finds_the_studys_own_model_and_never_guesses(tmp_path, tmp_path_factory, capsys):
    study = empty_study(tmp_path / "study", tmp_path_factory)
    (study / "params.yaml").write_text(PARAMS)
    with pytest.raises(AnyrayError, match="no model called chest"):
        commands.rollback(study)

    with connect(study) as connection:
        real, client = Registry(connection.client, "chest"), connection.client
        client.create_registered_model("chest.synthetic")
        for weight in (0, 1):
            exposure = Exposure(key_id="key", patients=(), images=())
            number = real.register(
                stored_model(tmp_path / str(weight), weight), exposure, client.create_run("0")
            )
            real.settle(number, real.standing(number), [], {})
        real.settle("1", real.standing("1"), [Gate(name="AUC", passed=False, detail="It is 0.6.")], {})
    with pytest.raises(AnyrayError, match="Name one with --model"):
        commands.rollback(study)

    image_set(study / "work" / "frames" / "development", pd.DataFrame({"image": ["a"]}))
    (study / "results").mkdir()
    (study / "results" / "promotion.json").write_text("{}")
    commands.rollback(study)
    assert capsys.readouterr().out == (
        "Version 2 of chest was rolled back. Version 1 is the champion.\n"
        "WARNING: when it was last judged, it failed AUC: It is 0.6.\n"
    )
    assert real.holder("champion") == "1" and not (study / "results" / "promotion.json").exists()
