"""A row of 64 floats as one value, which LLVM keeps in the processor's widest registers.

numba's own loops would store such a row after every sum, and the networks would be several times slower.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]

from .jit import instruction, numba

WIDTH = 64

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_FLOATS, None)
_INDEX = ir.IntType(32)
_FUSED = ("contract",)


class _Lanes(numba.types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _Lanes()
numba.extending.register_model(_Lanes)(
    lambda manager, kind: numba.extending.models.PrimitiveModel(manager, kind, _FLOATS)
)


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, row).data, _FLOATS.as_pointer())


@instruction
def zeros(_: Any) -> Any:
    return _LANES(), lambda *_: _ZEROS


@instruction
def load(_: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, row, args[0]), align=4)

    return _LANES(row), emit


@instruction
def store(_: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(args[1], _address(context, builder, row, args[0]), align=4)

    return numba.void(row, _LANES), emit


@instruction
def add(_: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda _, builder, __, args: builder.fadd(*args, flags=_FUSED)


@instruction
def scale(_: Any, lanes: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        first = builder.insert_element(_ZEROS, args[1], _INDEX(0))
        spread = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, WIDTH), None))
        return builder.fmul(args[0], spread, flags=_FUSED)

    return _LANES(_LANES, numba.float32), emit


@instruction
def where_positive(_: Any, signs: Any, lanes: Any) -> Any:
    """The lanes whose sign is positive, and zero for the others."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZEROS), args[1], _ZEROS)

    return _LANES(_LANES, _LANES), emit


@instruction
def positives(_: Any, lanes: Any) -> Any:
    """A bit for each positive lane."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered(">", args[0], _ZEROS), ir.IntType(WIDTH))

    return numba.int64(_LANES), emit


@instruction
def dot(_: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        total = numba.core.cgutils.get_or_insert_function(
            builder.module, kind, f"llvm.vector.reduce.fadd.v{WIDTH}f32"
        )
        return builder.call(total, [ir.FloatType()(0), builder.fmul(*args)], fastmath=("reassoc",))

    return numba.float32(_LANES, _LANES), emit
