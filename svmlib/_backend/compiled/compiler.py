"""Compile with numba, and keep the machine code for exactly as long as it is valid.

numba's own cache looks only at the file that defines a function, so a solver that calls an edited
kernel would go on running the old one. Here the cache folder is named after the whole package's
source instead.
"""

import hashlib
import os
import pickle
import shutil
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.cpu import CPUTargetOptions
from numba.core.serialize import dumps
from numba.extending import register_jitable

njit: Any = numba.njit  # its type hints omit some options
config: Any = numba.config

PACKAGE = Path(__file__).parents[2]
OPTIONS = {
    "nogil": True,
    "error_model": "numpy",  # a test for division by zero would stop loops vectorising
    "no_cfunc_wrapper": True,
    "_nrt": False,  # code that makes no arrays needs no reference counts
}
# Some are private, and numba would refuse one that it has dropped only in the middle of a fit.
if unknown := {*OPTIONS, "forceinline"} - set(dir(CPUTargetOptions)):
    raise ImportError(f"it has no option {min(unknown)!r}")


def source_hash() -> str:
    """Return a name that changes whenever any of the package's source does."""
    source = b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return hashlib.sha256(source).hexdigest()[:16]


def cache_folder() -> Path | None:
    """Return a writable folder for this version's machine code, if there is one."""
    name = f"svmlib-{source_hash()}"
    own = PACKAGE / "__pycache__"
    for stale in own.glob("svmlib-*"):
        if stale.name != name:
            shutil.rmtree(stale, ignore_errors=True)
    user = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    for parent in filter(None, (config.CACHE_DIR, own, user)):
        try:
            folder = Path(parent).expanduser() / name
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except (OSError, RuntimeError):  # read-only, or no home folder
            continue
        return folder
    return None


CACHE = cache_folder()


class Zipped(CompileResultCacheImpl):
    """Damaged machine code would crash the process as it loads. Zipped, it fails to unzip."""

    def reduce(self, code: Any) -> bytes:
        return zlib.compress(dumps(super().reduce(code)), 1)

    def rebuild(self, context: Any, stored: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(stored)))


class Forgiving(FunctionCache):
    """Code that cannot be read is compiled again, and code that cannot be saved still runs."""

    _impl_class = Zipped

    def load_overload(self, *key: Any) -> Any:
        with suppress(Exception):
            return super().load_overload(*key)
        with suppress(OSError):
            self.flush()

    def save_overload(self, *entry: Any) -> None:
        with suppress(Exception):
            super().save_overload(*entry)


def _compiler(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    def decorate(function: Callable[..., Any]) -> Any:
        dispatcher = njit(**OPTIONS | options)(function)
        # numba reads this setting only now, so the user's own code never sees ours.
        theirs, config.CACHE_DIR = config.CACHE_DIR, str(CACHE)
        try:
            if CACHE:
                dispatcher._cache = Forgiving(function)
        except RuntimeError:  # it found nowhere to write
            pass
        finally:
            config.CACHE_DIR = theirs
        return dispatcher

    return decorate


jit = _compiler(fastmath={"contract"})
# For loops that add up many numbers: they vectorise only if the order of the sum is free.
jit_sum = _compiler(fastmath={"contract", "reassoc"})
# For code that makes arrays.
jit_arrays = _compiler(fastmath={"contract"}, _nrt=True)
# For small helpers, which become part of each compiled function that calls them.
inline = register_jitable(fastmath={"contract"}, forceinline=True, no_cfunc_wrapper=True)
