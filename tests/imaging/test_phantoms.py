import numpy as np
import pandas as pd
import pydicom
import pytest

from anyray import read
from anyray.imaging.phantoms import lateral, phantom, write_phantoms


@pytest.mark.parametrize("seed", range(6))
def test_two_dark_lungs_flank_a_heart_that_lies_to_the_patients_left(seed):
    pixels, lungs = phantom(np.random.default_rng(seed), 96, abnormal=False)
    assert (pixels.dtype, pixels.shape, lungs.dtype, lungs.shape) == (np.float32, (96, 96), bool, (96, 96))
    assert 0 <= pixels.min() < pixels.max() <= 1
    assert 0.15 < lungs.mean() < 0.4
    spine = 40 + lungs[20:50, 40:56].sum(0).argmin()
    assert lungs[:, :spine].sum() > lungs[:, spine:].sum() > 0.05 * lungs.size
    assert pixels[lungs].mean() < pixels[40:, spine].mean() - 0.25


@pytest.mark.parametrize("seed", range(6))
def test_disease_shows_in_the_lungs_and_leaves_their_outline(seed):
    normal, abnormal = (phantom(np.random.default_rng(seed), 96, sick) for sick in (False, True))
    assert (normal.lungs == abnormal.lungs).all()
    change = abnormal.pixels - normal.pixels
    assert change[normal.lungs].max() > 0.1 + np.median(np.abs(change))


def test_a_lateral_view_has_one_dark_field_in_the_middle():
    pixels = lateral(np.random.default_rng(0), 64)
    assert (pixels.dtype, pixels.shape) == (np.float32, (64, 64))
    assert pixels[20:32, 28:36].mean() < pixels[58:, 28:36].mean() - 0.15


def test_the_export_is_labelled_marked_as_synthetic_and_repeatable(tmp_path):
    write_phantoms(tmp_path / "a", training=8, others=2, side=96)
    write_phantoms(tmp_path / "b", training=9, others=2, side=96)
    table = pd.read_csv(tmp_path / "a/labels.csv")
    assert list(table) == ["image", "label", "machine", "patient"]
    assert table.groupby(["machine", "label"]).size().sort_values().tolist() == [1] * 6 + [4, 4]
    assert table.patient.duplicated().sum() == 1
    syntaxes = set()
    for row in table.itertuples():
        path = tmp_path / "a/images" / row.image
        assert path.read_bytes() == (tmp_path / "b/images" / row.image).read_bytes()
        image = read(path)
        assert (image.synthetic, image.patient_id, image.unsuitable, image.notes) == (
            True,
            row.patient,
            "",
            (),
        )
        assert image.sex and image.age and image.view
        assert image.pixels[70:, 44:52].mean() > 0.7  # the spine is bright
        syntaxes.add(pydicom.dcmread(path).file_meta.TransferSyntaxUID)
    assert len(syntaxes) == 4
