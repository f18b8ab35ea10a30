"""Finding the same radiograph under another name, format, size, compression or grey curve.

Chests look alike from afar, so they are compared by their detail: ribs and vessels, at middle spatial
frequencies. Random-hyperplane hashing (Charikar 2002) proposes pairs in near-linear time. A pair is then
confirmed pixel by pixel, so that a chest that differs by one nodule is never taken for a copy.
"""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from anyray.cores import batches

SIDE = 32
_MIN_CORRELATION = 0.95
_MAX_RESIDUAL = 12  # grey levels of 255, at any pixel
_EDGE_SLACK = 0.5  # and this share of the local contrast
_TABLES, _BITS = 64, 32
_MAX_DIFFERENT_BITS = 270  # of all 2,048; a correlation of 0.95 gives 207, give or take 14
_NEIGHBOURS = 8  # within one hash bucket. Copies beyond that are still joined through each other.
_CHUNK = 2048

Thumbnails = NDArray[np.uint8]


def thumbnail(frame: NDArray[np.uint16]) -> Thumbnails:
    """The middle three quarters. Borders and markers are left out: different images share them."""
    side = SIDE * 4
    margin = side // 8
    whole = cv2.resize(frame.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)
    small = cv2.resize(whole[margin:-margin, margin:-margin], (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return np.rint((small - small.min()) * (255 / max(np.ptp(small), 1))).astype(np.uint8)


def find_copies(thumbnails: Thumbnails) -> list[tuple[int, int]]:
    """Pairs of positions that show one radiograph. Each set of copies is connected, if not pair by pair."""
    if len(thumbnails) < 2:
        return []
    codes = np.concatenate([_codes(thumbnails[part]) for part in batches(len(thumbnails), _CHUNK)])
    candidates = np.unique(np.concatenate([np.empty(0, np.int64), *_collisions(codes)]))
    copies = []
    for part in batches(len(candidates), _CHUNK):
        a, b = np.divmod(candidates[part], len(codes))
        alike = (_detail(thumbnails[a]) * _detail(thumbnails[b])).sum(1) >= _MIN_CORRELATION
        pairs = zip(a[alike].tolist(), b[alike].tolist(), strict=True)
        copies += [(i, j) for i, j in pairs if _same(thumbnails[i], thumbnails[j])]
    return copies


def _detail(thumbnails: Thumbnails) -> NDArray[np.float32]:
    """Unit vectors of DCT coefficients, weighted so that fine detail counts as much as coarse."""
    k = np.arange(SIDE, dtype=np.float32)
    basis = np.cos(np.float32(np.pi / SIDE) * np.outer(k, k + 0.5))
    basis[0] /= np.sqrt(2)
    radius = np.hypot(k[:, None], k)
    band = (radius >= 4) & (radius <= 20)
    detail = (basis @ thumbnails.astype(np.float32) @ basis.T)[:, band] * radius[band] ** 1.5
    return detail / np.maximum(np.linalg.norm(detail, axis=1, keepdims=True), 1e-6)


@cache
def _planes(width: int) -> NDArray[np.float32]:
    return np.random.default_rng(0).standard_normal((width, _TABLES * _BITS), np.float32)


def _codes(thumbnails: Thumbnails) -> NDArray[np.uint32]:
    detail = _detail(thumbnails)
    bits = (detail @ _planes(detail.shape[1]) > 0).reshape(-1, _TABLES, _BITS)
    return np.ascontiguousarray(np.packbits(bits, axis=2)).view(np.uint32)[..., 0]


def _collisions(codes: NDArray[np.uint32]) -> Iterator[NDArray[np.int64]]:
    """Pairs with the same code in one table and like codes in the rest, each as `first * count + second`."""
    for column in codes.T:
        order = np.argsort(column, kind="stable")
        ranked = column[order]
        for gap in range(1, _NEIGHBOURS + 1):
            same = ranked[gap:] == ranked[:-gap]
            a, b = order[:-gap][same], order[gap:][same]
            near = np.bitwise_count(codes[a] ^ codes[b]).sum(1) <= _MAX_DIFFERENT_BITS
            yield a[near] * len(codes) + b[near]


def _same(a: Thumbnails, b: Thumbnails) -> bool:
    """Whether a smooth grey curve turns one into the other, everywhere. Shared edges may shift a little."""
    edges = [cv2.morphologyEx(one, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) for one in (a, b)]
    allowed = _MAX_RESIDUAL + _EDGE_SLACK * np.minimum(*edges).ravel()
    for source, target in ((a.ravel(), b.ravel()), (b.ravel(), a.ravel())):
        powers = np.vander(source / 127.5 - 1, 6)
        if (np.abs(powers @ np.linalg.lstsq(powers, target, rcond=None)[0] - target) <= allowed).all():
            return True
    return False
