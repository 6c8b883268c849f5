"""Where a running server leaves its address."""

import os
from pathlib import Path


def address_file() -> Path:
    return Path(os.environ.get("ONTOGAP_HOME") or Path.home() / ".ontogap") / "server.json"
