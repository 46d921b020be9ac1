"""Notes what a function does to its tensors, whether those are real or fake, with plain or symbolic sizes."""

from __future__ import annotations

import math
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch.multiprocessing.reductions import StorageWeakRef
from torch.utils._python_dispatch import (
    TorchDispatchMode,
    _disable_current_modes,
    _get_current_dispatch_mode_stack,
)

from .._export.errors import describe_exception
from .element_types import name_of_dtype
from .operators import (
    arguments_of,
    check_operator,
    describe_operator,
    is_written,
    settings_of_operators,
    written_by,
)
from .own_steps import OwnSteps
from .refusals import OTHER_DEVICE, UNSUPPORTED, Untraceable, place_of_caller
from .run import Buffer, Computed, Number, Returned, Run, Step, View
from .strides import is_compact, is_dense, mend_strides, span_of, take_real_strides
from .symbols import Symbols
from .trees import Size, leaves_of, map_tree

UNKNOWN_TENSOR = "a tensor made from host data, or one that no argument, attribute or global leads to"
_ALLOCATES = {"empty", "empty_like", "empty_strided", "empty_permuted", "new_empty", "new_empty_strided"}
_ONLY_ASKS = ("sym_", "is_contiguous", "is_same_size", "is_strides_like", "is_non_overlapping", "_has_same")


def _is_composite(operator: Any) -> bool:
    has = torch._C._dispatch_has_kernel_for_dispatch_key
    return operator.namespace == "aten" and bool(has(operator.name(), "CompositeImplicitAutograd"))


def _is_under_torch_compile() -> bool:
    """It compiles nothing while a mode is active, so a trace would have other kernels than Python has."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_code is Recorder.record.__code__:
            break
        if frame.f_code.co_name == "compile_wrapper":
            return True
    return False


class Recorder(TorchDispatchMode):  # type: ignore[misc]
    """A real run always goes on to its end. What cannot be traced stops only the recording."""

    def __init__(self, device: Any, symbols: Symbols, launches: Any, is_real: bool = False) -> None:
        super().__init__()
        self.device, self.symbols, self.launches, self.is_real = device, symbols, launches, is_real
        self.steps: list[Step] = []
        self.problem: Untraceable | None = None
        self.stand_in: Callable[[Any], Any] = lambda value: value  # For a held tensor.
        self.check_step: Callable[[], None] = lambda: None
        self.is_paused = False
        self.allocations: list[View] = []
        self.real_allocations: Sequence[View] = ()  # Of the very call that is being traced, if it has run.
        self._own, self._settings = OwnSteps(symbols, self.view_of), settings_of_operators()
        self._numbers: dict[Any, Any] = {}  # By the storage that wraps each.
        self._buffers: dict[Any, Buffer] = {}
        self._exact_bytes: dict[Buffer, Any] = {}  # A later guard may pin a size, and so change their text.
        self._parameters: dict[int, Any] = {}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False

    @staticmethod
    def active() -> Recorder | None:
        """None inside an operator, whose own launches are no steps."""
        found = (mode for mode in _get_current_dispatch_mode_stack() if isinstance(mode, Recorder))
        return next(found, None)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Keeps the first refusal, which a function might catch."""
        try:
            yield
        except Untraceable as problem:
            self.problem = self.problem or problem
            if not self.is_real:
                raise
        except Exception as error:
            if not self.is_real:
                raise
            self.problem = self.problem or Untraceable(UNSUPPORTED, describe_exception(error))

    @contextmanager
    def pausing(self) -> Iterator[None]:
        was_paused, self.is_paused = self.is_paused, True
        try:
            yield
        finally:
            self.is_paused = was_paused

    def add_parameter(self, name: str, tensor: Any, extent: Number | None) -> Buffer:
        """Real tensors may share their memory, which then has the name of the first."""
        self._parameters[id(tensor)] = tensor
        buffer = Buffer(name, self.symbols.number(span_of(tensor)) if extent is None else extent)
        return self._buffers.setdefault(StorageWeakRef(tensor.untyped_storage()), buffer)

    def _buffer_of(self, tensor: Any) -> Buffer | None:
        if tensor.device != self.device:
            raise Untraceable(OTHER_DEVICE, f"expected one on {self.device}, got one on {tensor.device}")
        if tensor.layout != torch.strided or tensor.is_nested or tensor.is_conj() or tensor.is_neg():
            raise Untraceable(UNSUPPORTED, "a tensor that is not plain memory with strides")
        return self._buffers.get(StorageWeakRef(tensor.untyped_storage()))

    def view_of(self, tensor: Any) -> View:
        with torch._C.DisableTorchFunction():
            tensor, number = self.stand_in(tensor), self.symbols.number
            if (buffer := self._buffer_of(tensor)) is None:
                raise Untraceable(UNSUPPORTED, UNKNOWN_TENSOR)
            name_of_dtype(tensor.dtype)
            offset = number(tensor.storage_offset() * tensor.element_size())
            shape, strides = tuple(map(number, tensor.shape)), tuple(map(number, tensor.stride()))
            return View(buffer, tensor.dtype, offset, shape, strides)

    def plain(self, value: Any) -> Any:
        """A tensor or a number as a step holds it."""
        return self.view_of(value) if isinstance(value, torch.Tensor) else self.symbols.plain(value)

    def add(self, step: Step) -> None:
        if _is_under_torch_compile():
            raise Untraceable(UNSUPPORTED, "a function under torch.compile")
        self.check_step()
        self.steps.append(step)

    def _allocate(self, tensor: Any) -> None:
        if len(self.allocations) < len(self.real_allocations):
            take_real_strides(tensor, self.real_allocations[len(self.allocations)])
        elements = math.prod(tensor.shape)
        is_exact = is_compact(tensor) or elements == 0
        size = self.symbols.number(elements * tensor.element_size() if is_exact else span_of(tensor))
        buffer = Buffer(bytes=size)
        self._buffers[StorageWeakRef(tensor.untyped_storage())] = buffer
        buffer.allocated = self.view_of(tensor)
        self.allocations.append(buffer.allocated)
        if is_exact:
            self._exact_bytes[buffer] = elements * tensor.element_size()

    def _note_number(self, name: str, given: Mapping[str, Any], result: Any) -> bool:
        """For `x[i] = 0`, PyTorch wraps the number in a tensor on the host, and fills with that."""
        is_wrapping = name == "lift_fresh" or (name == "scalar_tensor" and result.device != self.device)
        if is_wrapping and result.device.type == "cpu" and result.dim() == 0:
            with _disable_current_modes():
                number = given["s"] if name == "scalar_tensor" else given["self"].item()
            self._numbers[StorageWeakRef(result.untyped_storage())] = number
            return True
        source = given.get({"fill_": "value", "copy_": "src"}.get(name, "self"))
        if not self._numbers or not isinstance(source, torch.Tensor) or source.device.type != "cpu":
            return False
        if (key := StorageWeakRef(source.untyped_storage())) not in self._numbers:
            return False
        if name in ("fill_", "copy_"):
            self.add(self._own.fill(result, self._numbers[key]))
        return name in ("fill_", "copy_", "view", "expand", "detach", "alias")

    def _note(self, operator: Any, args: Any, kwargs: Any, given: Mapping[str, Any], result: Any) -> None:
        name = operator.overloadpacket.__name__ if operator.namespace == "aten" else ""
        if self._note_number(name, given, result):
            return
        if not self.is_real:
            mend_strides(name, given, result)
        elif torch.is_grad_enabled() and any(getattr(own, "requires_grad", False) for own in leaves_of(args)):
            raise Untraceable(UNSUPPORTED, f"{operator} needs a gradient")
        outputs = [] if result is None else leaves_of(result)
        if not all(isinstance(output, torch.Tensor) for output in outputs):
            raise Untraceable(UNSUPPORTED, f"{operator}, which gives more than tensors")
        new = [output for output in outputs if self._buffer_of(output) is None]
        writes = (
            any(map(is_written, operator._schema.arguments)) and torch.Tag.inplace_view not in operator.tags
        )
        is_view = (
            any(own.alias_info is not None for own in operator._schema.returns) or name == "_unsafe_view"
        )
        if new and is_view:
            self.view_of(new[0])  # says that it comes from nowhere
        if outputs and not new and not writes:
            return
        for output in new:
            if self._buffer_of(output) is not None or output.storage_offset() != 0 or len(new) < len(outputs):
                raise Untraceable(UNSUPPORTED, f"{operator}, whose results share memory")
            self._allocate(output)
        if name in _ALLOCATES:
            return
        if name:  # A library's own operator may allow that.
            self._own.check_overlap(name, written_by(operator, given), given)
        steps = self._own.of(name, given, result) if len(outputs) == 1 else []
        if not steps:
            if settings_of_operators() != self._settings:
                raise Untraceable(UNSUPPORTED, f"it changes PyTorch's settings before {operator}")
            described, operands = describe_operator(operator, args, kwargs, new, self.plain)
            steps = [Step("operator", place_of_caller(), operands=operands, operator=described)]
        for step in steps:
            self.add(step)

    def as_one_step(self, operator: Any, run: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        """Runs it, and notes the whole of it."""
        with self.noting():
            if operator is not torch.ops.aten.lift_fresh.default:
                args, kwargs = map_tree(self.stand_in, (args, kwargs))
            given = {argument.name: value for argument, value in arguments_of(operator, args, kwargs)}
            check_operator(operator, given, self.device, self._parameters)
            shapes = [(own, own.shape) for own in written_by(operator, given)]
        result = run(*args, **kwargs)
        with self.noting():
            if not self.problem:
                if any(own.shape != shape for own, shape in shapes):  # Its buffer has the old size.
                    raise Untraceable(UNSUPPORTED, f"{operator} resizes its output", is_final=False)
                self._note(operator, args, kwargs, given, result)
        return result

    def __torch_dispatch__(self, operator: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        only_asks = operator.namespace in ("prim", "profiler") or operator.__name__.startswith(_ONLY_ASKS)
        if self.is_paused or only_asks or (self.is_real and self.problem):
            return operator(*args, **kwargs)
        if _is_composite(operator):  # These come whole only in inference mode.
            with self:
                return operator.decompose(*args, **kwargs)
        with torch._C.DisableTorchFunction():
            return self.as_one_step(operator, operator, args, kwargs)

    def _returned(self, tensor: Any, with_copy: bool) -> Returned:
        if tensor.requires_grad and id(tensor) not in self._parameters and torch.is_grad_enabled():
            raise Untraceable(UNSUPPORTED, "a result that needs a gradient", "")
        view = self.view_of(tensor)
        found = Returned(view, is_parameter=id(tensor) in self._parameters, is_base=not tensor._is_view())
        if (
            (whole := view.buffer.allocated)
            and view.offset == 0
            and view.dtype.itemsize == whole.dtype.itemsize
        ):
            size = self.symbols.number(math.prod(tensor.shape) * tensor.element_size())
            exact = self._exact_bytes.get(view.buffer)
            whole_size = view.buffer.bytes if exact is None else self.symbols.number(exact)
            found.fills_buffer = size == whole_size and is_compact(tensor)
        found.is_contiguous = is_dense(tensor, range(tensor.dim())[::-1])
        if with_copy:
            target = torch.empty(tensor.shape, dtype=tensor.dtype, device=tensor.device)
            self._allocate(target)
            found.copy = self._own.copy(target, tensor)
        return found

    def _result_of(self, result: Any, with_copies: bool) -> Any:
        tensors: dict[int, Returned] = {}

        def leaf(value: Any) -> Any:
            if isinstance(value, torch.Tensor):
                tensor = self.stand_in(value)
                if id(tensor) not in tensors:
                    tensors[id(tensor)] = self._returned(tensor, with_copies)
                return tensors[id(tensor)]
            if isinstance(value, torch.Size):
                return Size(map(leaf, value))
            own: Any = self.plain(value) if isinstance(value, (torch.SymInt, torch.SymFloat)) else value
            if isinstance(value, torch.SymInt) and isinstance(own, str):
                return Computed(own)
            return bool(own) if isinstance(own, torch.SymBool) else own

        return map_tree(leaf, result)

    def record(self, call: Callable[[], Any], with_copies: bool = False) -> tuple[Any, Run]:
        """What the function returned, and what it did. That is whole only if there is no `problem`."""
        with self:
            result = call()
        run = Run(self.steps, None)
        with self.noting(), torch._C.DisableTorchFunction():
            if self.problem:
                raise self.problem
            run.result = self._result_of(result, with_copies)
        self._parameters.clear()  # This object is part of a cycle, and they may be large.
        return result, run
