import numpy as np
import pandas as pd
import pytest

from anyray.config.learning import Variant
from anyray.learning.chest_task import ChestTask
from anyray.learning.recipes import Recipe
from anyray.learning.sampling import balanced_order, view_weights
from anyray.store import ImageSet
from tests import models
from tests.learning.tasks import CPU


def cases(**counts):
    """For each view, its numbers of normal and of abnormal images."""
    rows = [(view, label) for view, pair in counts.items() for label in (0, 1) for _ in range(pair[label])]
    return pd.DataFrame(rows, columns=["view", "label"]).replace({"unknown": ""})


def drawn(table, length=40_000):
    return table.iloc[balanced_order(table["label"].to_numpy(), length, 0, view_weights(table))]


def test_an_epoch_under_samples_the_larger_class():
    labels = np.array([0] * 30 + [1] * 5)
    epochs = balanced_order(labels, 25, 0).reshape(3, 10)
    assert all(len(set(rows)) == 10 and labels[rows].sum() == 5 for rows in epochs)


def test_the_weights_by_hand():
    weights = view_weights(cases(AP=(1, 3), PA=(5, 1)))  # 6 in 10 are normal
    assert weights == pytest.approx([0.6 * 4] + [0.4 * 4 / 3] * 3 + [0.6 * 6 / 5] * 5 + [0.4 * 6])


@pytest.mark.parametrize("seed", range(5))
def test_within_each_view_half_of_what_is_drawn_is_abnormal(seed):
    counts = np.random.default_rng(seed).integers(40, 120, (3, 2)) * [1 + 4 * seed, 1]
    table = cases(AP=counts[0], PA=counts[1], unknown=counts[2])
    met = drawn(table)
    assert met.groupby("view")["label"].mean().to_numpy() == pytest.approx([0.5] * 3, abs=0.02)
    shares = [each["view"].value_counts(normalize=True).sort_index().to_numpy() for each in (met, table)]
    assert shares[0] == pytest.approx(shares[1], abs=0.02)


def test_a_rare_case_does_not_fill_the_batches():
    met = drawn(cases(AP=(1, 200), PA=(200, 50)))
    assert (met.index == 0).mean() < 0.02


@pytest.mark.parametrize("counts", [{"AP": (0, 30), "PA": (50, 0)}, {"unknown": (50, 30)}])
def test_views_that_cannot_be_balanced_lose_no_image(counts):
    met = drawn(cases(**counts))
    assert met.index.nunique() == 80
    assert met["label"].mean() == 0.5


def test_training_follows_the_setting_and_meets_no_validation_image():
    crops, held = ImageSet.open(models.prepared() / "crops"), np.arange(40) < 4
    crops.table["view"] = np.where((crops.table["label"] == 1) ^ (np.arange(40) % 5 == 0), "AP", "PA")

    def share_of_ap_that_is_abnormal(balance):
        variant = Variant(normalisation="none", train={"balance": balance, "steps": 500})
        task = ChestTask(crops, crops, held, Recipe.resolve("v", variant, models.TRAIN), 0, CPU)
        assert not held[task.order].any()
        return crops.table.iloc[task.order].query("view == 'AP'")["label"].mean()

    assert share_of_ap_that_is_abnormal("overall") > 0.7
    assert share_of_ap_that_is_abnormal("by-view") == pytest.approx(0.5, abs=0.05)
