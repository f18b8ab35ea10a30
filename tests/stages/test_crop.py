import numpy as np
import pandas as pd
import pytest

from anyray.config.crop import Crop
from anyray.imaging.chest import ChestCheck
from anyray.imaging.cropping import Cropper
from anyray.imaging.levels import to_batch, to_levels
from anyray.learning.anatomy.examples import make_phantoms
from anyray.stages import crop
from anyray.store import Facts, ImageSet

SETTINGS = Crop(size=40)


def frame_set(folder, count):
    facts = Facts(train_on="a", frame=128, data_hash="h", key_id="k", synthetic=True)
    frames = ImageSet.create(folder, pd.DataFrame({"image": [f"{i:02}" for i in range(count)]}), facts)
    with frames.writer("frames", (128, 128), np.uint16) as add:
        add(to_levels(make_phantoms(count + 1, seed=0).images)[:count])
    return frames


@pytest.mark.parametrize("count", [0, 67])
def test_the_stage_stores_what_prediction_would_see(tmp_path, count):
    frames = frame_set(tmp_path / "frames", count)
    for out in ("a", "b"):
        crop.run(crop=SETTINGS, frames=frames.folder, out=tmp_path / out)
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()

    crops, batch = ImageSet.open(tmp_path / "a"), to_batch(frames.read("frames", slice(None)))
    expected = Cropper.load(SETTINGS, crops.folder).crop(batch)
    assert crops.table.equals(frames.table) and crops.facts == frames.facts
    np.testing.assert_allclose(
        crops.read("pixels", slice(None)).astype(int), to_levels(expected.pixels), atol=2
    )
    np.testing.assert_allclose(crops.read("boxes", slice(None)), expected.boxes, atol=1e-5)
    assert (crops.read("masks", slice(None)) != expected.masks[:, 0].numpy()).sum() <= 1
    assert ChestCheck.load(crops.folder).problems(batch) == [""] * count
