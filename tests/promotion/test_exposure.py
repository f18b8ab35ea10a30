import pandas as pd
import pytest

from anyray.errors import AnyrayError
from anyray.promotion.exposure import Exposure
from tests.promotion.builders import image_set


@pytest.fixture
def strangers(tmp_path):
    """The images left to compare on. The first letter of an image's name is its patient."""

    def made(name, images, key):
        table = pd.DataFrame({"image": images.split()})
        return image_set(tmp_path / name, table.assign(patient=key + table.image.str[0]), key)

    def find(learnt, key):
        exposure = Exposure.of(made("then", learnt, key))
        return list(exposure.strangers(made("dev", "a1 b1", "now"), made("test", "c1 c2 d1", "now")).image)

    return find


def test_every_image_of_a_known_patient_is_left_out(strangers):
    assert strangers("a1 z1", "now") == ["c1", "c2", "d1"]
    assert strangers("a1 c9", "now") == ["d1"]


def test_under_another_key_the_images_tell_who_the_patients_are(strangers):
    assert strangers("a1 b1", "old") == ["c1", "c2", "d1"]
    assert strangers("a1 c1", "old") == ["d1"]


def test_under_another_key_one_unknown_image_fails_closed(strangers):
    with pytest.raises(AnyrayError, match="ANYRAY_PSEUDONYM_KEY"):
        strangers("a1 c9", "old")
