"""The setuptools command that pyproject.toml cannot describe. Not installed."""

import os
import sys
import sysconfig

from setuptools.command.bdist_wheel import bdist_wheel


class Wheel(bdist_wheel):
    """A wheel for this Python and every later one, or with GOLF_ENGINE_PURE=1, one without C."""

    def finalize_options(self) -> None:
        """Choose the kind of wheel. Free-threaded Python lacks the stable ABI that we use."""
        if os.environ.get("GOLF_ENGINE_PURE") == "1" or sysconfig.get_config_var("Py_GIL_DISABLED"):
            self.distribution.ext_modules = []
        else:
            # The stable ABI holds forward only: newer headers may assume a newer Python,
            # whatever Py_LIMITED_API says. So releases are built on the oldest.
            self.py_limited_api = f"cp{sys.version_info.major}{sys.version_info.minor}"
        super().finalize_options()
