import numpy as np
import pytest
import safetensors.torch
import torch
from scipy.stats import rankdata

from anyray.errors import AnyrayError
from anyray.imaging.small_nets import SHIPPED, Recogniser, Segmenter, ranks

both = pytest.mark.parametrize("kind", [Segmenter, Recogniser])


def noise(*shape):
    return torch.rand(shape, generator=torch.Generator().manual_seed(0))


@pytest.mark.parametrize("gamma", [0.2, 1, 3])
def test_ranks_are_the_same_under_any_gamma(gamma):
    x = 0.1 + 0.9 * noise(1, 1, 64, 64)
    expected = (2 * rankdata(x.flatten()) - 1) / x.numel() - 1
    np.testing.assert_allclose(ranks(x**gamma).flatten(), expected, atol=0.01)


@pytest.mark.parametrize("grey", [0, 0.25, 1])
def test_rounding_does_not_tear_a_flat_border(grey):
    x = noise(1, 1, 64, 64)
    x[..., :32] = grey
    assert (
        ranks(x + 1e-9 * noise(1, 1, 64, 64) + 1e-7 * x * noise(1, 1, 64, 64)) - ranks(x)
    ).abs().max() < 0.1


@both
def test_folding_keeps_the_answers(kind):
    net, x = kind(trainable=True), noise(4, 1, kind.side, kind.side)
    for _ in range(5):
        net(x)
    torch.testing.assert_close(net.folded()(x), net.eval()(x), atol=0.01, rtol=0.01)


@both
def test_shipped_weights_are_small_and_saved_unchanged(kind, tmp_path):
    kind.load(SHIPPED / kind.file).save(tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == (SHIPPED / kind.file).read_bytes()
    assert (tmp_path / "copy").stat().st_size < 1_000_000


def test_loading_draws_no_random_numbers():
    before = torch.get_rng_state()
    Segmenter.load(SHIPPED / Segmenter.file)
    assert torch.equal(before, torch.get_rng_state())


def test_wrong_files_are_named(tmp_path):
    (tmp_path / "cut").write_bytes((SHIPPED / Segmenter.file).read_bytes()[:9000])
    safetensors.torch.save_file({"x": torch.zeros(1)}, tmp_path / "other", {"format": "lungs.safetensors 1"})
    for path in (tmp_path / "cut", tmp_path / "other", tmp_path, SHIPPED / Recogniser.file):
        with pytest.raises(AnyrayError, match="is damaged, or is not"):
            Segmenter.load(path)
    with pytest.raises(AnyrayError, match="There is no file"):
        Segmenter.load(tmp_path / "missing")
