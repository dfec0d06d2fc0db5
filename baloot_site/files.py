"""Files that only their owner can read, and that a power cut does not take."""

import os
from contextlib import suppress
from pathlib import Path


def keep_private(path: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):  # another owner's file is theirs to protect
        path.chmod(0o600)


def keep_database_private(path: Path) -> None:
    """SQLite gives the files that it adds beside a database that database's mode."""
    with suppress(OSError):  # SQLite will say what is wrong
        path.touch(0o600, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        keep_private(path.with_name(path.name + suffix))


def put_in_place(draft: Path, target: Path) -> None:
    keep_private(draft)
    sync(draft)
    draft.replace(target)
    sync(target.parent)


def sync(path: Path) -> None:
    if path.is_dir() and os.name == "nt":  # Windows cannot open a folder
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
