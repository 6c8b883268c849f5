"""Uploaded files in memory, addressed by their SHA-256. The least recently used go first."""

import hashlib
import threading
from collections import OrderedDict

from ontogap.web import limits
from ontogap.web.errors import Refusal
from ontogap.web.wire import too_large

_ENTRY_BYTES = 256
"""What an entry costs beside its content, so that tiny files cannot fill memory either."""


class Uploads:
    def __init__(self, capacity: int = limits.HELD_UPLOAD_BYTES) -> None:
        self._capacity = capacity
        self._files: OrderedDict[str, bytes] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def put(self, digest: str, data: bytes) -> None:
        if (actual := hashlib.sha256(data).hexdigest()) != digest:
            raise Refusal("bad_request", f"The upload's SHA-256 is {actual}, not the digest in its address.")
        with self._lock:
            self._size += 0 if digest in self._files else _cost(data)
            self._files[digest] = data
            self._files.move_to_end(digest)
            while self._size > self._capacity:
                self._size -= _cost(self._files.popitem(last=False)[1])

    def get(self, digests: list[str]) -> dict[str, bytes]:
        """All of these, or a refusal that lists every one that is missing."""
        with self._lock:
            files = {digest: self._files[digest] for digest in digests if digest in self._files}
            for digest in files:  # Even on a refusal, so that the missing ones do not push these out.
                self._files.move_to_end(digest)
        if absent := [digest for digest in dict.fromkeys(digests) if digest not in files]:
            message = f"The server lacks {len(absent)} of this job's uploads. Put them, and ask again."
            raise Refusal("missing_uploads", message, absent)
        # One upload can be named many times over, and is then read as many times.
        if sum(_cost(files[digest]) for digest in digests) > self._capacity:
            raise too_large(self._capacity)
        return files


def _cost(data: bytes) -> int:
    return len(data) + _ENTRY_BYTES
