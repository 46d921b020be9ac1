"""Runs a function on fake tensors, with symbolic sizes or with plain ones."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from typing import Any

import torch
from torch._dispatch.python import enable_python_dispatcher, no_python_dispatcher
from torch._functorch import config as functorch_config
from torch._subclasses.fake_tensor import FakeTensor, FakeTensorMode
from torch.overrides import TorchFunctionMode

from .._export.errors import ExportError, describe_exception
from .._patching import patch
from .disguise import plain_type, settled
from .holdings import Held, Holdings
from .interception import intercepting
from .launches import Launches
from .promises import check_result, guards_against_overlap
from .recorder import UNKNOWN_TENSOR, Recorder
from .refusals import CHANGES_STATE, READS_ADDRESS, READS_DATA, UNSUPPORTED, Untraceable
from .run import Buffer, Run
from .strides import bytes_reached
from .symbols import Symbols
from .trees import map_tree

# Methods whose answer a trace does not have, and which no operator shows.
_REFUSED = {
    **dict.fromkeys(("tolist", "numpy", "__array__", "__repr__", "__format__"), READS_DATA),
    **dict.fromkeys(("untyped_storage", "storage", "__dlpack__", "__cuda_array_interface__"), READS_ADDRESS),
    **dict.fromkeys(
        ("backward", "grad", "grad_fn", "is_leaf", "requires_grad_", "register_hook"), UNSUPPORTED
    ),
    **dict.fromkeys(("_base", "_is_view"), UNSUPPORTED),
}


class _FakeMode(FakeTensorMode):  # type: ignore[misc]
    avoid_device_init = False  # PyTorch would ask torch.cuda, which in an export pretends to have a GPU.


class _Methods(TorchFunctionMode):  # type: ignore[misc]
    """Sees the methods of tensors that call no operator."""

    def __init__(self, trace: Trace) -> None:
        super().__init__()
        self.trace = trace

    def __torch_function__(self, method: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        recorder, kwargs = self.trace.recorder, kwargs or {}
        if Recorder.active() is None:
            return method(*args, **kwargs)
        name = getattr(method, "__name__", "")
        is_setter = name == "__set__"
        name = method.__self__.__name__ if name in ("__get__", "__set__") else name
        with recorder.noting():
            args, kwargs = map_tree(recorder.stand_in, (args, kwargs))
            if name in _REFUSED or is_setter:
                raise Untraceable(_REFUSED.get(name, UNSUPPORTED), name)
            if name == "_version":
                self.trace.late_problem = Untraceable(UNSUPPORTED, "a tensor's version")
            if name == "data_ptr":
                return self.trace.address_of(args[0])
            names_an_offset = name.startswith("as_strided") and (len(args) > 3 or "storage_offset" in kwargs)
            if (name == "storage_offset" or names_an_offset) and recorder.view_of(args[0]).buffer.name:
                raise Untraceable(READS_ADDRESS, "an argument's offset in its storage")
        if name in ("__getitem__", "__setitem__") and _is_basic(args[1]):
            args = (*_selected(args[0], args[1]), *args[2:])
            if name == "__setitem__" and type(args[2]) is torch.SymInt and not args[0].is_floating_point():
                args[0][args[1]].fill_(args[2])  # An assignment would pin the value too.
                return None
        if name in ("as_strided", "as_strided_"):
            return self._strided(method, args, kwargs)
        # PyTorch's Python form of dropout copies where the real one returns its argument.
        with no_python_dispatcher() if "dropout" in name else nullcontext():
            return method(*args, **kwargs)

    def _strided(self, method: Any, args: Any, kwargs: Any) -> Any:
        """A fake tensor's storage grows to fit, and a later call's may not."""
        source = args[0] if args else kwargs["input"]
        _, end = bytes_reached(source._base if source._is_view() else source)
        result = method(*args, **kwargs)
        with self.trace.recorder.noting():
            if bytes_reached(result)[1] > end:
                raise Untraceable(UNSUPPORTED, "a view that reaches beyond its tensor")
        return result


def _is_basic(index: Any) -> bool:
    """Whether it gives a view."""
    indices = index if type(index) is tuple else [index]
    return all(own is None or own is ... or type(own) in (int, slice, torch.SymInt) for own in indices)


def _selected(tensor: Any, index: Any) -> tuple[Any, Any]:
    """PyTorch's indexing would pin a symbol, where `select` does not."""
    indices = list(index) if type(index) is tuple else [index]
    if not any(type(own) is torch.SymInt for own in indices):
        return tensor, index
    takes_axis = [own is not None and own is not ... for own in indices]
    for at in reversed([at for at, own in enumerate(indices) if type(own) is torch.SymInt]):
        is_from_end = any(own is ... for own in indices[:at])
        tensor = tensor.select(-sum(takes_axis[at:]) if is_from_end else sum(takes_axis[:at]), indices[at])
        del indices[at], takes_axis[at]
    return tensor, tuple(indices)


def _outline_of(arguments: Any) -> Any:
    """Its containers with their keys, and which object each leaf is."""
    return repr(map_tree(id, arguments))


class Trace:
    """One run. Make its arguments with `tensor` and from `symbols`, and then call `run`."""

    def __init__(self, device: Any, symbols: Symbols, launches: Launches, is_symbolic: bool = True) -> None:
        self.symbols, self._is_symbolic = symbols, is_symbolic
        self.recorder = Recorder(device, symbols, launches)
        with functorch_config.patch(fake_tensor_allow_unsafe_data_ptr_access=False):
            self._mode = _FakeMode(shape_env=symbols.environment)
        self._mode.avoid_device_init = device.type == "cuda" and not torch.cuda.is_initialized()
        self.late_problem: Untraceable | None = None  # What follows it may have a better reason.
        self._addresses: dict[Buffer, Any] = {}

    def tensor(
        self, name: str, dtype: Any, shape: list[Any], strides: list[Any] | None, extent: str | None = None
    ) -> Any:
        with self._mode:
            options = {"dtype": dtype, "device": self.recorder.device}
            made = (
                torch.empty(shape, **options)
                if strides is None
                else torch.empty_strided(shape, strides, **options)
            )
        self.recorder.add_parameter(name, made, extent)
        return made

    def address_of(self, tensor: Any) -> Any:
        buffer = self.recorder.view_of(tensor).buffer
        buffer.is_address_read = True
        if tensor.numel() == 0:
            return 0
        if buffer not in self._addresses:
            plain = self.symbols.sample.get(buffer.name, len(self._addresses) + 1 << 40)
            self._addresses[buffer] = self.symbols.address(buffer.name) if self._is_symbolic else plain
        return self._addresses[buffer] + tensor.storage_offset() * tensor.element_size()

    def run(
        self,
        function: Any,
        arguments: tuple[Any, dict[str, Any]],
        holdings: Holdings,
        make_held: Callable[[Held], Any],
        with_copies: bool = False,
    ) -> Run:
        """The caller keeps `holdings` unchanged. If the function raises, that is what this path does."""
        by_id = {id(held.tensor): held for held in holdings.tensors.values()}
        made: dict[str, Any] = {}

        def stand_in(value: Any) -> Any:
            if not isinstance(value, torch.Tensor) or isinstance(value, FakeTensor):
                return value
            if (held := by_id.get(id(value))) is None:
                raise Untraceable(UNSUPPORTED, UNKNOWN_TENSOR)
            if held.name not in made:
                with torch._C.DisableTorchFunction(), self.recorder.pausing():
                    made[held.name] = make_held(held)
            return made[held.name]

        self.recorder.stand_in = stand_in
        given = _outline_of(arguments)
        # Only symbols need PyTorch's operators as they are written in Python. A plain run has the real ones.
        dispatcher = enable_python_dispatcher if self._is_symbolic else nullcontext
        with intercepting(), ExitStack() as undo:
            for scope in holdings.calling_type:
                patch(undo, scope, "type", plain_type)
            try:
                with self._mode, dispatcher(), _Methods(self):
                    _, run = self.recorder.record(
                        lambda: function(*arguments[0], **arguments[1]), with_copies
                    )
            except ExportError:
                raise
            except Exception as error:
                if self.recorder.problem:
                    raise self.recorder.problem from None
                run = Run([], None, error=error, raises=self.symbols.renamed(describe_exception(error)))
        if _outline_of(arguments) != given:
            raise Untraceable(CHANGES_STATE, "it changes a list or a dict among its arguments", "")
        if self.late_problem:
            raise self.late_problem
        for number in self.symbols.printed if run.error is None else ():
            settled(number)
        check_result(run, arguments)
        run.guards, run.held = self.symbols.guards() + list(guards_against_overlap(run)), list(made)
        return run
