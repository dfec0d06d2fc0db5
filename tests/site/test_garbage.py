import platform
import subprocess
import sys

import pytest

ALLOCATE_ON_A_THREAD = """
import ctypes, threading, django
django.setup()
from baloot_site.garbage import share_one_heap
{}
thread = threading.Thread(target=bytearray, args=[10_000])
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has arenas")
@pytest.mark.parametrize(("step", "heaps"), [("", 2), ("share_one_heap()", 1)])
def test_a_thread_gets_no_heap_of_its_own(step, heaps, monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    script = ALLOCATE_ON_A_THREAD.format(step)
    stats = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert stats.count("Arena ") == heaps
