"""What the server accepts and keeps. docs/limits.md states the same figures."""

MIB = 2**20

JSON_BYTES = 32 * MIB
UPLOAD_BYTES = 512 * MIB
HELD_UPLOAD_BYTES = 1024 * MIB
FILES = 200_000
ONTOLOGIES = 32
CORPORA = 32

WORKERS = 2
"""More than one, so that an editor's quick re-check does not wait for a long job."""
QUEUED_JOBS = 32
ENDED_JOBS = 256
HELD_RESULT_BYTES = 256 * MIB
WAIT_SECONDS = 30
