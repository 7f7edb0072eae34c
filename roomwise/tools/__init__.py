"""The tools. Each module and package here is imported, which enters its tools and measures in the tables."""

import pkgutil
from importlib import import_module

from roomwise.tools.registry import TOOLS

__all__ = ["TOOLS"]

for _found in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_found.name}")
