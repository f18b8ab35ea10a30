import pytest

from anyray.config import load_params
from anyray.config.cohort import Source
from anyray.errors import AnyrayError
from anyray.studies import study_files

TEXT = study_files("quick", {})["params.yaml"]


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "params.yaml").write_bytes(text.encode(encoding))
    return load_params(tmp_path / "params.yaml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("repeats:", "repeat:", "unknown key 'repeat'. Did you mean 'repeats'?"),
        ("seeds: 5", "seeds: five", "repeats.seeds: Input should be a valid integer"),
        (
            "learning_rate: 0.001",
            "learning_rate: 0,001",
            "train.learning_rate: Input should be a valid number",
        ),
        ("learning_rate: 0.001", "learning_rate: .nan", "train.learning_rate"),
        ("reference: xm", "reference: xn", "Did you mean 'xm'?"),
        ("  he: {", "  ../he: {", "may hold only A-Z"),
        ("  he: {", "  2: {", "variants: the name 2 is not text"),
        ("seeds: 5", "seeds: 2024-13-01", "not valid YAML"),
        ("  he: {", "  um: {", "duplicate key"),
        ("  seeds: 5", "\tseeds: 5", "not valid YAML"),
        ("  max_set_aside", "#", "checks: it is empty. Write `key: value` lines below it, or {} for"),
        ("unproven: []", "unproven: mobile", "promote.unproven: it is 'mobile'. Write a list"),
        ("seeds: 5", "seeds:", "but it is empty"),
        ("format: 1", "format:\xa01", "no-break space"),
        ("format: 1", "format: 2", "format"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(AnyrayError) as caught:
        load(tmp_path, TEXT.replace(old, new))
    assert message in str(caught.value)


def test_a_file_from_windows_or_with_exponents_is_the_same(tmp_path):
    typed = TEXT.replace("\n", "\r\n").replace("0.001", "1e-3")
    assert load(tmp_path, typed, "utf-8-sig") == load(tmp_path, TEXT)


def test_a_file_in_a_code_page_is_refused(tmp_path):
    with pytest.raises(AnyrayError, match="not UTF-8"):
        load(tmp_path, TEXT.replace("train_on: machine", "train_on: Röntgen"), "cp1252")


@pytest.mark.parametrize("machine", ["007", "1e5", "no", "IH_CR3,Mobile", "=1+1", "Röntgen 2", "a: #b"])
def test_a_machines_name_stays_text(tmp_path, machine):
    text = study_files("quick", {"cohort": {"train_on": machine}})["params.yaml"]
    assert load(tmp_path, text).cohort.train_on == machine


def test_a_source_may_start_at_home(monkeypatch):
    monkeypatch.setenv("HOME", "/home/me")
    source = Source(images="~/export", labels="s3://bucket/labels.csv")
    assert (source.images, source.labels) == ("/home/me/export", "s3://bucket/labels.csv")
