"""Where Plyground keeps things. PLYGROUND_HOME and PLYGROUND_CACHE move them."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Settings, autosaves, tournaments and the log."""
    return Path(os.environ.get("PLYGROUND_HOME") or platformdirs.user_data_path("plyground", False))


def cache_folder() -> Path:
    """Compiled kernels. Safe to delete."""
    return Path(os.environ.get("PLYGROUND_CACHE") or platformdirs.user_cache_path("plyground", False))
