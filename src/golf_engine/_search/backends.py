"""The choice between the searches in C and their twins in Python."""

import os
from typing import Literal

try:
    import golf_engine._search._native as native
except ImportError:
    _BUILT = False
else:
    _BUILT = True

__all__ = ["backend", "native"]


def backend() -> Literal["c", "python"]:
    """Which search is in use. Both give the same answers.

    It is "c" where the extension was built, unless GOLF_ENGINE_BACKEND is set to "python".
    """
    wanted = os.environ.get("GOLF_ENGINE_BACKEND", "").strip().lower()
    if wanted not in ("", "c", "python"):
        raise ValueError(f"GOLF_ENGINE_BACKEND must be 'c' or 'python', not {wanted!r}")
    if wanted == "c" and not _BUILT:
        raise ValueError("GOLF_ENGINE_BACKEND is 'c', but golf-engine was installed without C")
    return "c" if _BUILT and wanted != "python" else "python"
