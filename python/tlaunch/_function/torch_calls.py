"""Finds the functions of PyTorch's that torch_calls.hpp calls, so that the extension builds without it."""

from __future__ import annotations

import ctypes
import functools
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any

import torch

from .. import _native
from .._runtime import torch_access

_TORCH_NAMES = {
    "u1": "bool",
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"fp{bits}": f"float{bits}" for bits in (16, 32, 64)},
    "bf16": "bfloat16",
    "fp8e4nv": "float8_e4m3fn",
    "fp8e5": "float8_e5m2",
    "fp8e4b8": "float8_e4m3fnuz",
    "fp8e5b16": "float8_e5m2fnuz",
}
DTYPES = {name: getattr(torch, theirs) for name, theirs in _TORCH_NAMES.items() if hasattr(torch, theirs)}
PLAIN_TYPES = (torch.Tensor, torch.nn.Parameter)

# The first that exists is taken. A C++ name spells its parameters, so one that has changed is not found.
_SYMBOLS = {
    **{
        name: [f"aoti_torch_get_{name}"]
        for name in ("dim", "sizes", "strides", "storage_offset", "device_type", "device_index", "data_ptr")
    },
    "empty_strided": ["aoti_torch_empty_strided"],
    "from_blob": ["aoti_torch_create_tensor_from_blob"],
    "delete": ["aoti_torch_delete_tensor_object"],
    "grad_mode": ["aoti_torch_grad_mode_is_enabled"],
    "requires_grad": ["_ZNK3c1010TensorImpl13requires_gradEv"],
    "wrap": ["_Z16THPVariable_WrapON2at10TensorBaseE", "_Z16THPVariable_WrapRKN2at10TensorBaseE"],
    "as_strided": [
        "_ZN2at4_ops10as_strided4callERKNS_6TensorEN3c108ArrayRefINS5_6SymIntEEES8_St8optionalIS7_E"
    ],
}
_OPTIONAL = ("as_strided",)
_EMPTY_STRIDED_TAKES = (
    "EN3c108ArrayRefIlEES3_St8optionalINS1_10ScalarTypeEES4_INS1_6LayoutEES4_INS1_6DeviceEES4_IbE"
)
_THREAD_KEYS = "_ZN3c104impl26raw_local_dispatch_key_setE"
_MOST_IMPL_WORDS = 26  # PyTorch asserts that a TensorImpl has no more.


@functools.cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(torch._C.__file__)  # a symbol is also looked for in what it links


def _find(symbol: str) -> int:
    return (hasattr(_library(), symbol) and ctypes.cast(_library()[symbol], ctypes.c_void_p).value) or 0


def _address_of(name: str) -> int:
    address = next(filter(None, map(_find, _SYMBOLS[name])), 0)
    if not address and name not in _OPTIONAL:
        raise LookupError(f"it has no {_SYMBOLS[name][-1]}")
    return address


def allocator_of(device_type: str) -> int:
    """What the dispatcher would end in, or zero. It does not fill new memory, as deterministic mode asks."""
    name = f"empty_strided_{device_type}"
    is_filled = torch.are_deterministic_algorithms_enabled()
    return 0 if is_filled else _find(f"_ZN2at6detail{len(name)}{name}{_EMPTY_STRIDED_TAKES}")


def device_code(device_type: str) -> int:
    return int(_library()[f"aoti_torch_device_type_{device_type}"]())


def _thread_keys() -> Any:
    """The loader gives the calling thread's own."""
    return (ctypes.c_uint64 * 2).in_dll(_library(), _THREAD_KEYS)


def _keys_offset() -> int:
    """Of the first word that has the dispatch keys in each of these tensors."""
    plain = torch.empty(1, dtype=torch.complex64)
    samples = (plain, plain.conj(), torch._neg_view(plain), torch.empty(1, device="meta"))
    keys = [torch._C._dispatch_keys(tensor).raw_repr() for tensor in samples]
    for offset in range(0, 8 * _MOST_IMPL_WORDS, 8):
        if [ctypes.c_uint64.from_address(tensor._cdata + offset).value for tensor in samples] == keys:
            return offset
    raise LookupError("its tensors keep their dispatch keys in an unknown place")


def _check_thread_keys() -> None:
    usual = list(_thread_keys())
    with torch.inference_mode():
        if list(_thread_keys()) == usual:
            raise LookupError("its threads keep their dispatch keys in an unknown place")


def _allocate(shape: tuple[int, ...], strides: tuple[int, ...], dtype: str, index: int) -> Any:
    return torch.empty_strided(shape, strides, dtype=DTYPES[dtype], device="cpu" if index < 0 else index)


def _view(base: Any, shape: tuple[int, ...], strides: tuple[int, ...], offset: int, dtype: str) -> Any:
    """Through the whole storage, since that can be seen as any type."""
    start, size = base.storage_offset() * base.itemsize + offset, DTYPES[dtype].itemsize
    if base.dtype != DTYPES[dtype]:
        whole = base.untyped_storage().nbytes()
        base = base.as_strided(((whole - whole % size) // base.itemsize,), (1,), 0).view(DTYPES[dtype])
    return base.as_strided(shape, strides, start // size)


def _share() -> None:
    samples = [torch.empty(1), torch.nn.Parameter(torch.empty(1))]
    if not all(map(torch_access.share_tensors_like, samples)):
        raise LookupError("it has no stable C interface to its tensors")
    _check_thread_keys()
    torch._C._increment_version((samples[0],))
    getters = {name: f"aoti_torch_dtype_{_TORCH_NAMES[name]}" for name in DTYPES}
    _native.use_torch_calls(
        SimpleNamespace(
            tensor_type=torch.Tensor,
            context_type=torch._C._FunctionBase,
            compared_types=(torch.device, torch.Size),
            find_thread_keys=lambda: ctypes.addressof(_thread_keys()),
            raise_versions=torch._C._increment_version,
            allocate_in_python=_allocate,
            view_in_python=_view,
            keys_offset=_keys_offset(),
            addresses={name: _address_of(name) for name in _SYMBOLS},
            dtype_codes={name: _library()[getter]() for name, getter in getters.items()},
        )
    )


@functools.cache
def why_unknown() -> str | None:
    """Tells the extension about this PyTorch, or else says why it cannot."""
    try:
        with ThreadPoolExecutor(1) as thread:  # where none of the caller's modes applies
            thread.submit(_share).result()
    except (LookupError, AttributeError, OSError, TypeError, ValueError) as error:
        return f"PyTorch {torch.__version__} is not known: {error}"
    return None
