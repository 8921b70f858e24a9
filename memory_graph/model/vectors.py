"""Vectors, and the form in which they are stored."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

_STORED = np.dtype("<f2")


def pack_vectors(vectors: Vectors) -> bytes:
    return vectors.astype(_STORED).tobytes()


def unpack_vectors(data: bytes, rows: int) -> Vectors:
    return np.frombuffer(data, _STORED).astype(np.float32).reshape(rows, -1 if rows else 0)
