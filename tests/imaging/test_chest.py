import numpy as np
import pytest
import torch

from anyray.imaging.chest import ChestCheck
from anyray.imaging.levels import to_batch
from anyray.imaging.machines import PROFILES
from anyray.imaging.phantoms import lateral
from anyray.imaging.reading import read
from anyray.learning.anatomy.examples import make_others, make_phantoms, read_images

CHECK = ChestCheck.load()
NOT_A_CHEST = "the image is not a frontal chest radiograph"


@pytest.fixture(scope="module")
def chests():
    return make_phantoms(10, seed=8).images


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda x: x, ""),
        (lambda x: x.flip(3), ""),
        (lambda x: x**0.2, ""),
        (lambda x: x**5, ""),
        (lambda x: x.flip(2), "the chest is upside down"),
        (lambda x: x.rot90(2, (2, 3)), "the chest is upside down"),
        (lambda x: x.rot90(1, (2, 3)), "the chest is on its side"),
        (lambda x: x.rot90(3, (2, 3)), "the chest is on its side"),
        (lambda x: 1 - x, "the grey scale is inverted, with bones dark"),
        (lambda x: 1 - x.flip(2), "the grey scale is inverted, with bones dark"),
        (lambda x: x[..., 10:50, 5:45], NOT_A_CHEST),
        (lambda x: 0 * x + 0.5, NOT_A_CHEST),
        (lambda x: torch.rand(x.shape, generator=torch.Generator().manual_seed(0)), NOT_A_CHEST),
    ],
)
def test_the_cause_is_named(chests, change, problem):
    assert CHECK.problems(change(chests)) == [problem] * len(chests)


@pytest.mark.parametrize("name", PROFILES)
def test_every_machine_is_accepted(chests, name):
    assert not any(CHECK.problems(PROFILES[name](chests, torch.Generator().manual_seed(0))))


def test_laterals_and_drawings_are_refused():
    rng = np.random.default_rng(8)
    laterals = torch.tensor(np.stack([lateral(rng, 128) for _ in range(6)]))[:, None]
    assert CHECK.problems(laterals) == [NOT_A_CHEST] * 6
    assert CHECK.problems(make_others(200, seed=8)).count(NOT_A_CHEST) >= 198  # a rare abdomen gets through


def test_a_saved_check_answers_the_same(chests, tmp_path):
    CHECK.save(tmp_path)
    frames = torch.cat([chests, 1 - chests])
    assert [ChestCheck.load(tmp_path).problems(one)[0] for one in frames[::5, None]] == CHECK.problems(
        frames
    )[::5]
    assert CHECK.problems(frames[:0]) == []


def test_vendors_files_are_judged_by_their_pixels(sample_data):
    for path in (sample_data / "dicom").iterdir():
        (problem,) = CHECK.problems(to_batch(read(path).frame(256)[None]))
        assert problem == ("" if "-chest-" in path.name else NOT_A_CHEST), path.name


def test_real_chests_of_an_unseen_site_are_accepted(sample_data):
    problems = CHECK.problems(read_images([sample_data / "chest" / "images" / "shenzhen"]))
    assert problems.count("") > 0.99 * len(problems)
