import hmac
import subprocess

import pytest

from anyray.cohort.patients import patient_id
from anyray.cohort.pseudonyms import KEY_FILE, KEY_VARIABLE, Pseudonyms
from anyray.errors import AnyrayError


@pytest.fixture(autouse=True)
def _study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(KEY_VARIABLE, raising=False)


def test_ids_stay_text_and_placeholders_name_nobody():
    assert [patient_id(text) for text in ("000123", "1e5", "NA", "0", " Ab1 ")] == [
        "000123",
        "1e5",
        "na",
        "0",
        "ab1",
    ]
    assert {
        patient_id(text) for text in ("Anonymous", "ANONYMIZED", "N/A", "#REF!", "-", "unknown", None)
    } == {""}
    assert patient_id("123.0") == "123"
    assert patient_id("000000", header=True) == patient_id("X9", ["x9"]) == ""


def test_the_key_is_made_once_private_and_out_of_git():
    assert Pseudonyms.load() == Pseudonyms.load()
    assert KEY_FILE.stat().st_mode & 0o777 == 0o600
    subprocess.run(["git", "init", "-q"], check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""


def test_a_given_key_is_used_and_not_stored(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "secret")
    pseudonyms = Pseudonyms.load()
    assert pseudonyms.of("p1") == hmac.new(b"secret", b"patient/p1", "sha256").hexdigest()[:24]
    assert not KEY_FILE.exists()
    assert "secret" not in repr(pseudonyms)


def test_an_emptied_key_is_refused():
    Pseudonyms.load()
    KEY_FILE.write_text("")
    with pytest.raises(AnyrayError, match="is empty"):
        Pseudonyms.load()
