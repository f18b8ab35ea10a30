"""Which side of a split a patient is on.

Everything follows from the patient's bucket and the study's settings. So nobody changes sides when data
arrives, and every pseudonym key gives the same study. Changing these hashes would move patients.
"""

import hashlib
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

BUCKETS = 10_000


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:8])


def bucket(patient: str) -> int:
    """An unkeyed hash of the patient's id. Its 13 bits are too few to recover the id from."""
    return _hash(patient) % BUCKETS


def is_sealed(buckets: ArrayLike, share: float) -> NDArray[np.bool_]:
    """Whether each patient of the training machine is in the sealed test set. A larger share only adds."""
    return np.asarray(buckets) < round(share * BUCKETS)


def is_validation(buckets: ArrayLike, seed: int, share: float) -> NDArray[np.bool_]:
    """Whether each development patient is held out for validation in this seed's repeat."""
    return _draws(int(seed))[np.asarray(buckets, np.intp)] < share


@cache
def _draws(seed: int) -> NDArray[np.float64]:
    return np.array([_hash(f"{seed}/{number}") / 2**64 for number in range(BUCKETS)])
