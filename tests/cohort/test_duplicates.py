import io

import numpy as np
import pytest
from PIL import Image

from anyray.cohort.duplicates import find_copies, thumbnail
from anyray.imaging.phantoms import phantom
from anyray.imaging.reading import read
from tests.cohort.exports import chest


def saved(pixels, side=None, format="PNG", **options):
    picture, data = Image.fromarray(pixels.astype(np.uint8)), io.BytesIO()
    picture.resize((side, side) if side else picture.size).save(data, format, **options)
    return thumbnail(read(data.getvalue()).frame(320))


CHANGES = {
    "smaller": lambda pixels: saved(pixels, 160),
    "larger": lambda pixels: saved(pixels, 400),
    "jpeg": lambda pixels: saved(pixels, format="JPEG", quality=30),
    "small jpeg": lambda pixels: saved(pixels, 200, "JPEG", quality=50),
    "gamma": lambda pixels: saved((pixels / 255) ** 0.8 * 255),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_copies_are_found_and_nothing_else(change):
    thumbnails = [*(saved(chest(n)) for n in range(30)), *(change(chest(n)) for n in range(10))]
    assert find_copies(np.stack(thumbnails)) == [(n, 30 + n) for n in range(10)]


def test_one_body_with_and_without_disease_is_two_images():
    pairs = [phantom(np.random.default_rng(n), 256, sick).pixels for n in range(10) for sick in (False, True)]
    assert find_copies(np.stack([saved(pixels * 255) for pixels in pairs])) == []


def test_many_copies_are_joined_by_few_pairs():
    pairs = find_copies(np.stack([saved(chest(0))] * 100))
    assert {(n, n + 1) for n in range(99)} <= set(pairs)
    assert len(pairs) < 1000


def test_no_two_real_chests_are_merged_and_their_copies_are_found(sample_data):
    paths = sorted((sample_data / "chest" / "images").glob("*/*"))
    originals = [thumbnail(read(path).frame(320)) for path in paths]
    copies = [saved(read(path).pixels * 255, 200, "JPEG", quality=50) for path in paths[::13]]
    assert find_copies(np.stack(originals + copies)) == [(13 * n, len(paths) + n) for n in range(len(copies))]
