"""Runs a function on fake tensors, with symbolic sizes or with plain ones."""

from __future__ import annotations

import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch._dispatch.python import enable_python_dispatcher
from torch._functorch import config as functorch_config
from torch._subclasses.fake_tensor import FakeTensor, FakeTensorMode
from torch.overrides import TorchFunctionMode

from .._export.errors import ExportError, describe_exception
from .holdings import Held, Holdings, is_equal
from .interception import intercepting
from .launches import Launches
from .recorder import UNKNOWN_TENSOR, Recorder
from .refusals import CHANGES_STATE, RANDOM, READS_ADDRESS, READS_DATA, UNSUPPORTED, Untraceable
from .run import Buffer, Run
from .symbols import Symbols
from .trees import leaves_of, map_tree

# Methods whose answer a trace does not have, and which no operator shows.
_REFUSED = {
    **dict.fromkeys(("tolist", "numpy", "__array__", "__repr__", "__format__"), READS_DATA),
    **dict.fromkeys(("untyped_storage", "storage", "__dlpack__", "__cuda_array_interface__"), READS_ADDRESS),
    **dict.fromkeys(("backward", "grad", "_base", "requires_grad_", "register_hook"), UNSUPPORTED),
}


class _FakeMode(FakeTensorMode):  # type: ignore[misc]
    @property
    def avoid_device_init(self) -> bool:
        """An export tells libraries that there is a GPU."""
        return not torch.cuda.is_initialized()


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
            if name == "_version" and recorder.view_of(args[0]).buffer.name in self.trace.held:
                raise Untraceable(UNSUPPORTED, "the version of a tensor that it holds")
            if name == "data_ptr":
                return self.trace.address_of(args[0])
            names_an_offset = name.startswith("as_strided") and (len(args) > 3 or "storage_offset" in kwargs)
            if (name == "storage_offset" or names_an_offset) and recorder.view_of(args[0]).buffer.name:
                raise Untraceable(READS_ADDRESS, "an argument's offset in its storage")
        return method(*args, **kwargs)


@contextmanager
def _without_random_numbers() -> Iterator[None]:
    """What a trace draws is put back, so that the program gets the numbers that it would have got."""
    sources = {"Python's": (random.getstate, random.setstate)}
    if numpy := sys.modules.get("numpy.random"):
        sources["NumPy's"] = numpy.get_state, numpy.set_state
    before = {name: get() for name, (get, _) in sources.items()}
    try:
        yield
    finally:
        for name, (get, put) in sources.items():
            if pickle.dumps(get()) != pickle.dumps(before[name]):
                put(before[name])
                raise Untraceable(RANDOM, f"{name} generator", "")


class Trace:
    """One run. Make its arguments with `tensor` and from `symbols`, and then call `run`."""

    def __init__(self, device: Any, symbols: Symbols, launches: Launches, is_symbolic: bool = True) -> None:
        self.symbols, self._is_symbolic = symbols, is_symbolic
        self.recorder = Recorder(device, symbols, launches)
        with functorch_config.patch(fake_tensor_allow_unsafe_data_ptr_access=False):
            self._mode = _FakeMode(shape_env=symbols.environment)
        self.held: dict[str, Any] = {}  # The stand-in of each held tensor that has been used.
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
        made = self.held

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
        given = leaves_of(arguments)
        # Only symbols need PyTorch's operators as they are written in Python. A plain run has the real ones.
        dispatcher = enable_python_dispatcher if self._is_symbolic else nullcontext
        with _without_random_numbers(), intercepting():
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
        if not is_equal(tuple(given), tuple(leaves_of(arguments))):
            raise Untraceable(CHANGES_STATE, "it changes a list or a dict among its arguments", "")
        run.guards, run.held = self.symbols.guards(), list(made)
        return run
