"""The setuptools commands that pyproject.toml cannot describe. Not installed."""

import os
import re
import sys
import sysconfig

from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.egg_info import egg_info

_CODE = re.compile(r"(^```.*?^```)", re.DOTALL | re.MULTILINE)
_LINK_TO_A_FILE = re.compile(r"(!?)\[([^][]*)\]\((?!\w+:|#)([^)#]+)[^)]*\)")
_INSTALL_FROM_A_CLONE = re.compile(r"It is not on PyPI yet\..*?```sh\n.*?```", re.DOTALL)
_INSTALL_FROM_PYPI = "```sh\npip install golf-engine\n```"
_WHERE_FILES_ARE = "\nThe files named on this page are in the source archive.\n"


class Description(egg_info):
    """The README as PyPI can show it, where a link to one of our files would lead nowhere."""

    def run(self) -> None:
        """Name each linked file and picture instead, and say how to install from PyPI."""
        metadata = self.distribution.metadata
        readme = (metadata.long_description or "").removesuffix(_WHERE_FILES_ARE)
        parts = _CODE.split(_INSTALL_FROM_A_CLONE.sub(_INSTALL_FROM_PYPI, readme))
        parts[::2] = [_LINK_TO_A_FILE.sub(_name_the_file, prose) for prose in parts[::2]]
        metadata.long_description = "".join(parts) + _WHERE_FILES_ARE
        super().run()


def _name_the_file(link: re.Match[str]) -> str:
    is_picture, text, path = link.groups()
    return f"{text} ({'a picture, ' if is_picture else ''}`{path}`)"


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
