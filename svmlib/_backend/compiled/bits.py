"""The bit tricks that let the hot loops run on whole vectors of numbers at once.

Nothing here is about SVMs. Each function says what it returns; a reader can take that on trust.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from svmlib._backend.compiled.compiler import inline

LAST = np.iinfo(np.int64).max  # ranks after everything


def _hint(typing_context: Any, address: Any) -> Any:
    """hint(address) has the processor start to fetch that memory, which need not exist."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, flag = context.get_value_type(types.voidptr), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        fetch = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(fetch, [builder.inttoptr(arguments[0], pointer), flag(0), flag(3), flag(1)])
        return context.get_dummy_value()

    return types.void(types.intp), generate


hint: Any = intrinsic(_hint)


@inline
def touch(values: np.ndarray, start: int, count: int) -> None:
    """Hint that these entries along the first axis should be fetched from memory now."""
    address = np.intp(values.ctypes.data) + np.intp(start) * values.strides[0]
    size: Any = np.intp(count) * values.strides[0]
    for offset in range(0, min(size, 1024) + 56, 64):
        hint(address + offset)


@inline
def row_mask(m: int) -> int:
    """Return a mask of just enough low bits to hold any of m row numbers."""
    mask = 1
    while mask < m - 1:
        mask = 2 * mask + 1
    return mask


@inline
def ranked(value: float, row: int, mask: int) -> int:
    """Return an integer that sorts as `value` does, and from which `& mask` recovers `row`.

    A running minimum of integers vectorises, and a search for the place of a least float does
    not. The row number displaces the value's last bits, so the lower row wins a near tie.
    """
    bits: Any = np.float64(value).view(np.int64)
    return ((bits ^ ((bits >> 63) & LAST)) & ~mask) | row
