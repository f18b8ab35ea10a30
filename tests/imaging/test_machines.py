import numpy as np
import pytest
import torch

from anyray.imaging import physics
from anyray.imaging.augmentations import AUGMENTATIONS
from anyray.imaging.machines import PROFILES, Machine, at_the_bedside, random_machines
from anyray.imaging.phantoms import phantom

CHEST = torch.from_numpy(phantom(np.random.default_rng(0), 100, False).pixels)[None, None]


def chance(seed=0):
    return torch.Generator().manual_seed(seed)


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_changes_the_picture_but_keeps_the_chest(name):
    before = CHEST.clone()
    shown = PROFILES[name](CHEST, chance())
    assert CHEST.equal(before)
    assert shown.equal(PROFILES[name](CHEST, chance()))
    assert 0 <= shown.min() < shown.max() <= 1
    assert (shown - CHEST).abs().mean() > 0.02
    assert np.corrcoef(shown.flatten(), CHEST.flatten())[0, 1] > 0.4


def test_neutral_settings_change_nothing():
    neutral = Machine(heel=(0, 0), scatter=0, blur=0, quantum_noise=0, band_gains=(1, 1, 1), gamma=1)
    torch.testing.assert_close(neutral(CHEST, chance()), CHEST, atol=1e-5, rtol=0)


def test_training_never_draws_a_held_out_effect():
    assert not any(random_machines(8, chance(seed)).held_out for seed in range(20))
    assert sum(profile.held_out for profile in PROFILES.values()) == len(PROFILES) / 2


def test_only_the_chosen_machines_go_to_the_bedside():
    usual, chosen = random_machines(40, chance()), torch.arange(40) % 2 == 0
    moved = at_the_bedside(usual, chosen, chance(1))
    assert moved.scatter[chosen].min() >= 0.3 and torch.stack(moved.heel)[:, chosen].all()
    for was, now in zip((usual.scatter, *usual.heel), (moved.scatter, *moved.heel), strict=True):
        assert now[~chosen].equal(was[~chosen])
    assert moved.gamma is usual.gamma and not moved.held_out


def test_a_share_of_bedside_machines_changes_that_share_of_the_views():
    def views(share):  # the noise is drawn later, so it differs in all
        seen = AUGMENTATIONS["machines"](bedside=share).before(CHEST.repeat(200, 1, 1, 1), chance())
        return torch.nn.functional.avg_pool2d(seen, 25)

    changed = (views(0.3) - views(0)).abs().amax((1, 2, 3)) > 0.02
    assert changed.float().mean() == pytest.approx(0.3, abs=0.08)


def test_scatter_and_low_dose_hit_dense_parts_hardest():
    halves = torch.cat([torch.full((1, 1, 160, 80), 0.2), torch.full((1, 1, 160, 80), 0.8)], 3)
    change = (physics.scatter(halves, 0.4) - halves)[0, 0, 80]
    assert -change[85] > 2 * change[74] > 0
    noise = physics.quantum_noise(halves, 0.01, chance()) - halves
    # Counting statistics: the spread of the logarithm goes as 1 / sqrt(photons).
    assert noise[..., 80:].std() / noise[..., :80].std() == pytest.approx(np.exp(3 * 0.6) ** 0.5, rel=0.03)


def test_compression_with_a_fine_step_loses_nothing():
    torch.testing.assert_close(physics.compress(CHEST, 1e-6), CHEST, atol=1e-4, rtol=0)


@pytest.mark.parametrize("name", AUGMENTATIONS)
def test_an_augmentation_follows_its_generator_and_varies_each_image(name):
    augmentation, batch = AUGMENTATIONS[name](), CHEST.repeat(4, 1, 1, 1)
    first, again = (augmentation.after(augmentation.before(batch, chance()), chance()) for _ in "12")
    assert first.equal(again)
    assert 0 <= first.min() < first.max() <= 1 + 1e-6
    assert first[0].equal(first[1]) == (name == "none")


def test_only_normal_chests_get_a_lesion_and_it_is_marked_where_it_lies():
    drawn = phantom(np.random.default_rng(0), 100, False)
    x, lungs = CHEST.repeat(120, 1, 1, 1), torch.from_numpy(drawn.lungs).expand(120, 1, 100, 100)
    labels = torch.arange(120) % 2
    painted, relabelled, marks = AUGMENTATIONS["machines"](lesions=0.5).sicken(x, lungs, labels, chance())
    added, sick = painted - x, relabelled != labels
    assert (added.amax((1, 2, 3)) > 0.02).equal(sick)
    assert marks.any((1, 2, 3)).equal(sick)
    assert 0 < (relabelled > labels).sum() == sick.sum() < 60
    assert added.min() >= 0
    assert not marks[~lungs].any()
    assert added[lungs].sum() > 0.7 * added.sum()  # fluid also hides the diaphragm
    for change, mark in zip(added[sick], marks[sick], strict=True):
        assert np.corrcoef(change[lungs[0]], mark[lungs[0]])[0, 1] > 0.7


def test_further_findings_go_only_to_chests_that_have_a_first():
    drawn = phantom(np.random.default_rng(0), 100, False)
    x, lungs = CHEST.repeat(40, 1, 1, 1), torch.from_numpy(drawn.lungs).expand(40, 1, 100, 100)
    one, more = (
        AUGMENTATIONS["machines"](lesions=0.5, findings=most).sicken(x, lungs, torch.arange(40) % 2, chance())
        for most in (1, 3)
    )
    assert more.labels.equal(one.labels)
    assert (more.pixels >= one.pixels).all() and (more.marks >= one.marks).all()
    first, further = one.marks.any((1, 2, 3)), (more.marks > one.marks).any((1, 2, 3))
    assert further.any() and first[further].all()


def test_marks_move_with_their_chest():
    moved = AUGMENTATIONS["machines"]().after(torch.cat([CHEST, CHEST / 2], 1).repeat(4, 1, 1, 1), chance())
    torch.testing.assert_close(moved[:, 0], 2 * moved[:, 1])


def test_the_air_around_a_crop_restores_the_glow_of_the_whole_picture():
    crop = torch.full((1, 1, 80, 80), 0.6)
    whole = torch.nn.functional.pad(crop, (40,) * 4)
    wanted = physics.scatter(whole, 0.4, 0.08)[..., 40:-40, 40:-40]
    assert (physics.scatter(crop, 0.4, 0.16) - wanted).abs().mean() > 0.1
    assert (physics.scatter(crop, 0.4, 0.16, torch.ones(1, 1, 3, 3)) - wanted).abs().mean() < 0.015


@pytest.mark.parametrize("seed", range(5))
def test_each_image_of_a_batch_gets_its_own_machine(seed):
    def alone(setting, row):
        if isinstance(setting, tuple):
            return tuple(alone(part, row) for part in setting)
        return setting[row, None] if isinstance(setting, torch.Tensor) else setting

    quiet = vars(random_machines(6, chance(seed))) | {"quantum_noise": 0, "electronic_noise": 0}
    together = Machine(**quiet)(CHEST.repeat(6, 1, 1, 1), chance())
    for row in range(6):
        machine = Machine(**{name: alone(setting, row) for name, setting in quiet.items()})
        assert (machine(CHEST, chance()) - together[row]).abs().mean() < 0.003
