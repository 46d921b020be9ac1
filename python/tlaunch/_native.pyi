from typing import Literal, TypedDict, type_check_only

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
