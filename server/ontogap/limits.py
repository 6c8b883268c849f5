"""Limits that refuse a runaway input before it exhausts memory or a native parser's stack."""

import gzip
import io
import re
import zlib
from itertools import accumulate

from ontogap.errors import InputError

MEGABYTE = 1 << 20
MAX_UNPACKED = 2048 * MEGABYTE
MAX_RATIO = 200
"""Real ontologies and texts pack by less than 50 to 1."""
MAX_STREAMED_RATIO = 20
"""Past `MAX_UNPACKED`, for texts, which are unpacked to disk and read a record at a time."""
MAX_DEPTH = 200
MAX_ELEMENT_DEPTH = 2048
"""For RDF and HTML, where a long list or a run of unclosed tags nests as deep as it is long."""

_ALWAYS_ALLOWED = 64 * MEGABYTE
_KEPT_UNMEASURED = 256 * MEGABYTE
_QUOTED_IN_JSON = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_STEPS = {**dict.fromkeys(b"([{", 1), **dict.fromkeys(b")]}", -1)}
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in _STEPS)


def unpacking_limit(packed: int, ratio: int = MAX_RATIO) -> int:
    """How many bytes an input of this size may grow to."""
    return min(MAX_UNPACKED, max(_ALWAYS_ALLOWED, ratio * packed))


def check_unpacked(name: str, packed: int, unpacked: int, streamed: bool = False) -> None:
    limit = max(unpacking_limit(packed), MAX_STREAMED_RATIO * packed if streamed else 0)
    if unpacked > limit:
        raise InputError(
            f"{name}: this unpacks to more than {limit // MEGABYTE:,} MB, the limit for a file of its size. "
            "If you trust it, unpack it yourself."
        )


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def gunzip(name: str, data: bytes) -> bytes:
    """`data` unpacked, or as it is if it is not gzipped."""
    if not is_gzip(data):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            kept, size = io.BytesIO(), 0
            while block := file.read(MEGABYTE):
                size += len(block)
                check_unpacked(name, len(data), size)
                if size <= _KEPT_UNMEASURED:
                    kept.write(block)
            if size <= _KEPT_UNMEASURED:
                return kept.getvalue()
            file.seek(0)
            return file.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: this gzip file is damaged or cut short. Fetch it again.") from error


def too_deep(name: str) -> InputError:
    return InputError(f"{name}: this is nested too deeply to be read safely. Flatten that part.")


def check_depth(name: str, depth: int, limit: int = MAX_DEPTH) -> None:
    if depth > limit:
        raise too_deep(name)


def depth_of(data: bytes) -> int:
    """How deep brackets of any kind nest."""
    return max(accumulate(map(_STEPS.__getitem__, data.translate(None, _NOT_BRACKETS))), default=0)


def check_json_depth(name: str, data: bytes) -> None:
    check_depth(name, depth_of(_QUOTED_IN_JSON.sub(b"", data)))
