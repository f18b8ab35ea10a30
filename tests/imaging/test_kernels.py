import pytest
import torch
from scipy.stats import kstest

from anyray.cores import thread_map
from anyray.imaging import effects, kernels


@pytest.fixture(params=[True, False], ids=["opencv", "pytorch"])
def either(request, monkeypatch):
    monkeypatch.setattr(kernels, "by_opencv", lambda x: request.param)


@pytest.mark.parametrize("seed", range(8))
def test_a_gpus_kernels_give_what_a_cpus_do(seed, monkeypatch):
    generator = torch.Generator().manual_seed(seed)
    count, size = 1 + seed % 3, 7 + 9 * seed
    x = torch.rand(count, 1, size, 2 * size, generator=generator)[..., ::2]
    sigma, degrees, mirror = torch.rand(3, count, generator=generator)
    zoom, shift = torch.rand(2, count, 2, generator=generator)

    def both():
        moved = effects.move(x, 360 * degrees, mirror < 0.5, 0.5 + zoom, shift - 0.5)
        return torch.cat([effects.blur(x, 4 * sigma), moved])

    by_opencv = both()
    monkeypatch.setattr(kernels, "by_opencv", lambda x: False)
    torch.testing.assert_close(by_opencv, both(), atol=1e-4, rtol=0)


def noise_from(seed):
    return kernels.white_noise(torch.empty(4, 1, 160, 160), torch.Generator().manual_seed(seed))


def test_noise_is_normal_and_white(either):
    noise = noise_from(0)
    assert kstest(noise.flatten(), "norm").pvalue > 0.01
    for other in (noise.roll(1, 0), noise.roll(1, 2), noise.roll(1, 3), noise_from(1)):
        assert abs((noise * other).mean()) < 0.015


def test_noise_follows_from_its_generator_on_any_thread(either):
    together = list(thread_map(noise_from, range(40), workers=4))
    assert all(noise.equal(noise_from(seed)) for seed, noise in enumerate(together))
