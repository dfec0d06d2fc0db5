"""How the core is compiled: plain annotated functions over numpy records, which hold no Python object."""

from collections.abc import Callable
from importlib import import_module
from inspect import signature
from typing import Any, TypeVar, cast, get_args, get_origin

import numpy as np

from .. import cache

numba: Any = import_module("numba")  # its own annotations cover too little of what is used here

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHE_LINE = 64
_PLAIN_TYPES = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.void}
_FOLDER = str(cache.chosen or cache.cache_folder())


def compiled(function: Function) -> Function:
    """Compiles now, for the annotated types alone. The code frees the GIL and cannot allocate."""
    numba.config.CACHE_DIR = _FOLDER
    annotated = signature(function)
    takes = [_numba_type(parameter.annotation) for parameter in annotated.parameters.values()]
    jit = numba.njit(
        _numba_type(annotated.return_annotation)(*takes),
        cache=True,
        nogil=True,
        error_model="numpy",
        no_cfunc_wrapper=True,
        _nrt=False,  # no counting of references, which would cost more than most of these functions
    )
    return cast(Function, jit(function))


def instruction(define: Callable[..., Any]) -> Any:
    """For what only LLVM can say. It can be called from compiled code alone."""
    return numba.extending.intrinsic(define)


def record(**fields: Any) -> Any:
    """A type with named fields, for use as `Annotated[Any, record(...)]`."""
    return numba.from_dtype(np.dtype(list(fields.items()), align=True))


def blank(kind: Any) -> Any:
    """A new record of zeros. It starts on a cache line, where wide loads are twice as fast."""
    dtype = np.dtype((np.record, _numba_type(kind).dtype))
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(1, dtype, memory, offset=-memory.ctypes.data % _CACHE_LINE)[0]


@instruction
def overwrite(_: Any, target: Any, source: Any) -> Any:
    """Copies one record over another."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        size = context.get_constant(numba.intp, target.size)
        numba.core.cgutils.raw_memcpy(builder, args[0], args[1], size, 1)

    return numba.void(target, target), emit


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(part) for part in get_args(annotation)])
    return annotation.__metadata__[0] if get_origin(annotation) else _PLAIN_TYPES[annotation]
