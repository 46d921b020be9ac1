from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict, type_check_only

@type_check_only
class BinaryParameter(TypedDict):
    offset: int
    size: int
    kind: Literal["pointer", "value"] | None

@type_check_only
class BinaryKernel(TypedDict):
    name: str
    parameters: list[BinaryParameter]
    required_block: tuple[int, int, int] | None
    required_cluster: tuple[int, int, int] | None
    max_threads: int | None
    warp_size: int
    registers: int | None
    spilled_registers: int | None
    static_shared_bytes: int

@type_check_only
class BinaryTarget(TypedDict):
    arch: str
    size: int
    kernels: list[BinaryKernel]

@type_check_only
class Binary(TypedDict):
    backend: Literal["hip", "cuda"]
    targets: list[BinaryTarget]
    unreadable: str | None

def read_binary(image: bytes, /) -> Binary: ...

class Launcher:
    def __call__(self, *values: Any) -> None: ...

Allocate = Callable[[bool, int, int, Any], Any]

def load_binary(
    backend: str, name: str, image: bytes, shared: int, device: int, /
) -> tuple[object, int, int, int, int, int, int]:
    """The code, handles of the module and function, registers, spills, most threads, static shared bytes."""

def load_cpu(name: str, library: bytes, /) -> object: ...
def load_npu(name: str, image: bytes, on_vector_cores: bool, device: int, /) -> tuple[object, int]: ...
def set_npu_limit(device: int, name: str, value: int, /) -> None: ...
def device_properties(backend: str, device: int | None, /) -> dict[str, Any]: ...
def get_cuda_device() -> int: ...
def set_cuda_device(device: int, /) -> None: ...
def get_cuda_capability(device: int, /) -> tuple[int, int]: ...
def set_cuda_printf_bytes(size: int, /) -> None: ...
def count_cuda_clusters(function: int, shared: int, cluster: tuple[int, ...], /) -> int: ...
def make_launcher(
    backend: str,
    metadata: dict[str, Any],
    parameters: Sequence[tuple[str, Any]],
    allocate: Allocate | None,
    /,
) -> Launcher:
    """Raises NotImplementedError for a kernel that tlaunch cannot launch."""

def launch_raw(
    launcher: Launcher, cooperative: Any, pdl: Any, global_scratch: Any, profile_scratch: Any, /, *values: Any
) -> None: ...

class Method:
    def __call__(self, *values: Any, **keywords: Any) -> Any: ...

def use_triton(facts: object, /) -> None: ...
def set_installed(is_installed: bool, /) -> None:
    """While it is not, our `run` and `[]` only call Triton's."""

def make_method(owner: str, stock: Callable[..., Any], /) -> Method:
    """`run` for JITFunction, Autotuner or Heuristics, or `__call__` for Launcher."""

def make_getitem(owner: type, is_compiled: bool, /) -> Any: ...
def shorten_calls(constexpr_function: type, cdiv_code: object, /) -> None: ...
def restore_calls(constexpr_function: type, /) -> None: ...
def is_main_interpreter() -> bool: ...
def use_torch(
    device_getter: object,
    native_device_getter: object,
    stream_getter: object,
    tensor: type,
    /,
) -> None: ...
def use_torch_tensors(interface: object, /) -> None: ...
def read_counters(reset: bool, /) -> dict[str, tuple[int, dict[str, int], list[tuple[str, str, str, int]]]]:
    """By the name of the kernel or function: fast calls, fallbacks by reason, and the places of those."""

def count_fallback(kernel: object, reason: str, /) -> None:
    """Adds one to `stats().fallbacks[reason]`, for a jit function, an autotuner or a compiled kernel."""

class Function:
    def __call__(self, *values: Any, **keywords: Any) -> Any: ...

def use_torch_calls(described: object, /) -> None: ...
def make_context(described: object, /) -> object: ...
def make_function(teacher: object, wrapped: object, name: str, binds: bool, /) -> Function: ...
def add_function_members(members: dict[str, Any], /) -> None: ...
def call_through_function(owner: type, /) -> None:
    """Calling an instance then calls the class's `_tlaunch_function`, as a method."""

def teacher_of(function: Function, /) -> Any: ...
def make_program(backend: str, text: bytes, binaries: tuple[bytes, ...], /) -> object: ...
def load_program(program: object, device: int, /) -> None: ...
def make_path(described: object, /) -> object: ...
def make_kernel(
    backend: str, text: bytes, binaries: tuple[bytes, ...], described: object, /
) -> Callable[..., None]: ...
def teach(
    kind: object,
    places: tuple[tuple[Any, Any, Any], ...],
    lengths: tuple[tuple[Any, int], ...],
    paths: tuple[object, ...],
    refusal: tuple[str, str, str] | None,
    /,
) -> None:
    """Replaces all that is known of a kind of call."""

def take_uses(kind: object, /) -> int:
    """How many calls its paths have served since this was last asked."""

def count_call(function: str, refusal: tuple[str, str, str], /) -> None: ...
