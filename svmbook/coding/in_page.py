"""The part of `svmbook` that runs in the page, where this file is its `__init__.py`."""

from svmbook.coding import draw, trials
from svmbook.coding.checks import checker

__all__ = ["checker", "draw", "trials"]
