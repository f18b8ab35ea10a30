import pytest
from pydantic import TypeAdapter, ValidationError

from anyray.config import Name
from anyray.promotion.identity import model_digest, registry_name, weights_digest
from tests.promotion.builders import stored_model


def test_no_real_study_can_take_a_synthetic_name():
    with pytest.raises(ValidationError):
        TypeAdapter(Name).validate_python(registry_name("chest", synthetic=True))


def test_digests_follow_what_the_model_does(tmp_path):
    first, copy = stored_model(tmp_path / "first"), stored_model(tmp_path / "copy")
    (copy / "history.json").unlink()
    (copy / "._model.json").write_bytes(b"left by macOS")
    assert model_digest(copy) == model_digest(first)

    rebuilt = stored_model(tmp_path / "rebuilt", code_version="2", format=2, variant="renamed")
    assert model_digest(rebuilt) != model_digest(first) and weights_digest(rebuilt) == weights_digest(first)

    others = [stored_model(tmp_path / "weights", 1.0), stored_model(tmp_path / "threshold", threshold=0.4)]
    assert len({weights_digest(folder) for folder in (first, *others)}) == 3
