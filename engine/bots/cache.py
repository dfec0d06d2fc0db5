"""Where the compiled core is kept between runs."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

CORE = Path(__file__).resolve().parent / "core"

#: Set by whoever is about to import the core. If nobody did, the core finds a folder itself.
chosen: Path | None = None


def cache_folder(fallback: Path | None = None) -> Path:
    """A writable folder for this very build of the core. Raises `OSError` if there is none.

    numba notices a change only in a function's own file, not in what it calls. So any change at all
    leads to a new folder.
    """
    install = _digest(str(CORE))
    for home in _homes(fallback):
        folder = home / f"core-{install}" / _build()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    raise OSError("no folder can hold the compiled bots: set NUMBA_CACHE_DIR to a writable one")


def _homes(fallback: Path | None) -> Iterator[Path]:
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(named).absolute()
    yield CORE / "__pycache__"
    if fallback:
        yield fallback.absolute()
    with suppress(RuntimeError):  # a user without a home
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "baloot"
    # The cache is code, so in a folder that all users share it has to be this user's alone.
    user = os.getuid() if hasattr(os, "getuid") else 0
    private = Path(tempfile.gettempdir()) / f"baloot-{user}"
    with suppress(OSError):
        private.mkdir(mode=0o700, exist_ok=True)
    yield private if private.exists() and private.lstat().st_uid == user else Path(tempfile.mkdtemp())


def _build() -> str:
    """A name for everything that the machine code depends on."""
    import numba
    from llvmlite import binding  # type: ignore[import-untyped]

    rules = CORE.parents[1] / "rules"
    sources = [(path.read_bytes(), path.stat().st_mtime) for path in sorted(CORE.glob("*.py"))]
    constants = [path.read_bytes() for path in sorted(rules.glob("*.py"))]
    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    return _digest(sources, constants, sys.version, numba.__version__, processor)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
