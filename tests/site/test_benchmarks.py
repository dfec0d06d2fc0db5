"""Most benchmarks are too slow for CI, so a rename could break one unseen."""

import importlib
import pkgutil
import sys
from pathlib import Path

import pytest

FOUND = pkgutil.iter_modules([Path(__file__).resolve().parents[2] / "benchmarks"])


@pytest.mark.skipif(sys.platform != "linux", reason="some need Linux")
@pytest.mark.parametrize("name", [each.name + ".__main__" * each.ispkg for each in FOUND])
def test_each_benchmark_finds_what_it_imports(name):
    assert importlib.import_module(f"benchmarks.{name}").__doc__
