"""What the parts of an x-ray machine do to a picture, from the tube to the vendor's software.

Pixels are taken as attenuation: a pixel `x` let through exp(-ATTENUATION x) of the beam. Lengths are
shares of the image's side, so an effect looks the same at any resolution.
"""

import math

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from anyray.imaging.effects import Amount, blur, each
from anyray.imaging.kernels import white_noise
from anyray.imaging.normalisations import Clahe

ATTENUATION = 3.0  # the mediastinum passes about a twentieth of what the lungs do
_GLOW_GRID = 20  # scatter is worked out on this many cells a side
_NOISE_GRID = 160  # noise is stated for an image of this side


def _axis(x: Tensor) -> Tensor:
    return torch.linspace(-1, 1, x.shape[-1], device=x.device)


def heel(x: Tensor, down: Amount, across: Amount) -> Tensor:
    """The beam is stronger at one side: from the anode's heel, or a tube that is off centre."""
    return (x + each(down, x) * _axis(x)[:, None]).add_(each(across, x) * _axis(x))


def scatter(x: Tensor, share: Amount, reach: Amount = 0.12, air: Tensor | None = None) -> Tensor:
    """With no grid, this share of what arrives is a wide glow, which flattens dense parts most.

    Much of it comes from where the beam misses the patient, which a crop has lost. `air` is a coarse map,
    (N, 1, H, W), of the share of that in a field twice as wide as the picture.
    """
    beam, half = (x * -ATTENUATION).exp_(), _GLOW_GRID // 2
    inside = (..., slice(half, -half), slice(half, -half))
    field = F.pad(F.adaptive_avg_pool2d(beam, _GLOW_GRID), (half,) * 4, mode="replicate")
    if air is not None:
        air = F.interpolate(air, field.shape[2:], mode="bilinear", align_corners=True).clamp_(0, 1)
        air[inside] = 0
        field += air.to(x.device, non_blocking=True) * (1 - field)
    glow = F.interpolate(blur(field, reach * _GLOW_GRID)[inside], x.shape[2:], mode="bilinear")
    return beam.lerp_(glow, each(share, x)).log_().div_(-ATTENUATION)


def quantum_noise(x: Tensor, sigma: Amount, generator: Generator) -> Tensor:
    """A low dose: `sigma` at mid grey, and more where fewer photons arrive."""
    spread = (x - 0.5).mul_(ATTENUATION / 2).exp_().mul_(each(sigma * x.shape[-1] / _NOISE_GRID, x))
    return spread.mul_(white_noise(x, generator)).add_(x)


def band_gains(x: Tensor, fine: Amount, medium: Amount, coarse: Amount) -> Tensor:
    """Multi-frequency processing: scale edges, rib-sized detail and the overall shading apart."""
    smooth, shading = blur(x, 0.008 * x.shape[-1]), blur(x, 0.05 * x.shape[-1])
    mean = shading.mean((2, 3), keepdim=True)
    detail = (x - smooth).mul_(each(fine, x)).addcmul_(smooth.sub_(shading), each(medium, x))
    return detail.addcmul_(shading.sub_(mean), each(coarse, x)).add_(mean)


def equalise(x: Tensor, strength: Amount, tiles: int) -> Tensor:
    """Regional processing: the lungs, the heart and the belly each get a grey curve of their own."""
    return x.lerp(Clahe(tiles=tiles, clip_limit=4).equalise(x), each(strength, x))


def s_curve(x: Tensor, slope: Amount, centre: Amount) -> Tensor:
    """A film-like grey curve: a sigmoid through `centre`, scaled to keep black and white."""
    steep, middle = each(slope, x), each(centre, x)
    black, white = (-middle * steep).sigmoid(), ((1 - middle) * steep).sigmoid()
    return (x - middle).mul_(steep).sigmoid_().sub_(black).div_(white - black)


def grid_lines(x: Tensor, depth: float) -> Tensor:
    """Moiré between a stationary grid and a plate reader."""
    return x + depth * torch.sin(23 * math.pi * (_axis(x) + 0.1 * _axis(x)[:, None]))


def panel_seams(x: Tensor, step: float) -> Tensor:
    """A tiled detector out of calibration: each of 3 x 3 panels has its own offset."""
    offsets = x.new_tensor([[[[0.4, -1, 0.7], [-0.6, 0.2, 1], [1, -0.3, -0.8]]]])
    return x + step * F.interpolate(offsets, x.shape[2:])


def collimate(x: Tensor, border: float) -> Tensor:
    """A larger plate: the chest is smaller, off centre, and framed by the collimator's shadow."""
    size = x.shape[-1]
    spare = round(size * border)
    small = F.interpolate(x, (size - spare, size - spare), mode="bilinear", antialias=True)
    return F.pad(small, (spare // 3, spare - spare // 3, spare - spare // 4, spare // 4))


def local_contrast(x: Tensor, strength: float) -> Tensor:
    """Adaptive enhancement: faint detail is boosted more than strong detail, place by place."""
    detail = x - blur(x, 0.03 * x.shape[-1])
    energy = blur(detail.square(), 0.06 * x.shape[-1]).sqrt_()
    return x + strength * detail * 0.04 / (energy + 0.02)


def denoise(x: Tensor, width: float) -> Tensor:
    """Edge-preserving noise reduction: a median along the rows, then along the columns."""
    radius = max(1, round(width * x.shape[-1] / 2))
    x = F.pad(x, (radius,) * 4, mode="replicate")
    for axis in (3, 2):
        x = x.unfold(axis, 2 * radius + 1, 1).median(-1).values
    return x


def compress(x: Tensor, step: float) -> Tensor:
    """A lossy archive: 8 x 8 cosine blocks, with their coefficients rounded as JPEG does."""
    size = x.shape[-1]
    k = torch.arange(8, device=x.device)
    basis = torch.cos(math.pi * k[:, None] * (k + 0.5) / 8) / torch.where(k == 0, 8**0.5, 2.0)[:, None]
    blocks = F.pad(x, (0, -size % 8, 0, -size % 8), mode="replicate").unfold(2, 8, 8).unfold(3, 8, 8)
    steps = step * (1 + (k[:, None] + k) / 3)
    blocks = basis.T @ ((basis @ blocks @ basis.T / steps).round_() * steps) @ basis
    return blocks.transpose(3, 4).flatten(4).flatten(2, 3)[..., :size, :size]


def posterise(x: Tensor, levels: int) -> Tensor:
    """An export that kept few grey levels."""
    return (x * (levels - 1)).round_().div_(levels - 1)
