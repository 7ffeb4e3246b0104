"""How kernels are compiled, and where the machine code is kept."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from llvmlite.binding import get_host_cpu_name
from numba.core.caching import UserProvidedCacheLocator
from numba.core.registry import cpu_target

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Sums may be reordered, which lets them vectorise; NaN and infinity keep their meaning.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}

KERNELS: list[Any] = []


@cache
def _source_hash() -> str:
    """Of the whole engine. It names compiled code, and nothing else."""
    root = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for path in sorted(root.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path | None:
    """Where compiled kernels are kept, or None if that can't be written.

    numba doesn't notice when a callee in another file changes, so each version has its own folder.
    """
    root = os.environ.get("POKERMATH_CACHE_DIR") or platformdirs.user_cache_dir("pokermath", False)
    build = _source_hash(), numba.__version__, get_host_cpu_name(), sys.implementation.cache_tag
    # Nor does it notice NUMBA_BOUNDSCHECK: it would load code that was compiled without the checks.
    config: Any = numba.config
    folder = Path(root).absolute() / ("-".join(build) + ("-bounds" if config.BOUNDSCHECK else ""))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def compiled_marker() -> Path | None:
    """A file whose presence says that every kernel is in the folder.

    Within it, numba keeps code apart by the processor's features.
    """
    folder = cache_folder()
    build = cpu_target.target_context.codegen().magic_tuple()
    name = hashlib.sha256(repr(build).encode()).hexdigest()[:16]
    return folder / f"warm-{name}" if folder else None


class ByModule(UserProvidedCacheLocator):  # type: ignore[misc]
    """Where numba keeps a kernel's code. It goes by no path or date, so another install can use it."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        super().__init__(function, source)
        self._module = function.__module__

    def get_cache_path(self) -> str:
        return f"{cache_folder()}/{self._module}"

    def get_source_stamp(self) -> str:
        return _source_hash()

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "ByModule":
        return cls(function, source)


def kernel(function: _Function, **options: Any) -> _Function:
    """Compile a function that Python calls. It runs on one thread, without the GIL."""
    compiled = numba.njit(**_OPTIONS, **options)(function)
    if cache_folder():
        # numba reads this setting once, here; putting it back leaves a host program's own alone.
        config: Any = numba.config
        theirs, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}.ByModule"
        try:
            compiled.enable_caching()
        finally:
            config.CACHE_LOCATOR_CLASSES = theirs
    KERNELS.append(compiled)
    return cast(_Function, compiled)


def helper(function: _Function, **options: Any) -> _Function:
    """Compile a function that only kernels call. It is inlined, so their loops still vectorise."""
    options |= {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_Function, numba.njit(**_OPTIONS, **options)(function))


def bare_kernel(function: _Function) -> _Function:
    """One that makes no arrays, and so counts no references. Those are atomic, and dear in a loop."""
    return kernel(function, _nrt=False)


def bare_helper(function: _Function) -> _Function:
    return helper(function, _nrt=False)
