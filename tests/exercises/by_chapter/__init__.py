"""A module a chapter, with each exercise's peer and its maker of random cases."""

import pkgutil
from importlib import import_module

for module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
