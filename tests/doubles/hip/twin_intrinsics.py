"""LLVM IR that stands in for the AMDGPU intrinsics, on top of the double's services."""

import re

# (result, parameters), in the order of twin_services in src/executor.cpp.
SERVICES: dict[str, tuple[str, tuple[str, ...]]] = {
    "item_id": ("i32", ("i32",)),
    "group_id": ("i32", ("i32",)),
    "locate": ("ptr", ("i64", "i64", "i32", "i32")),
    "barrier": ("void", ()),
    "branch": ("void", ()),
    "read_lane": ("i32", ("i32", "i32")),
    "read_first_lane": ("i32", ("i32",)),
    "update_dpp": ("i32", ("i32",) * 6),
    "permlanex16": ("i32", ("i32",) * 4),
}

# The size that Triton gives every buffer resource. Lanes that are masked off point past it.
BUFFER_BYTES = 2147483646

# LLVM moves bf16 values through fp32 on x86, and GCC 12's runtime lacks the way back. That is all
# that twins use it for, so nothing needs rounding.
_NARROW_TO_BF16 = """define hidden half @__truncsfbf2(float %value) {
  %bits = bitcast float %value to i32
  %top = lshr i32 %bits, 16
  %narrow = trunc i32 %top to i16
  %result = bitcast i16 %narrow to half
  ret half %result
}"""


def size_of(kind: str) -> str:
    return f"ptrtoint (ptr getelementptr ({kind}, ptr null, i32 1) to i64)"


def define(name: str, result: str, parameters: tuple[str, ...], body: list[str]) -> str:
    """A function whose parameters are %a0, %a1 and so on."""
    declared = ", ".join(f"{kind} %a{index}" for index, kind in enumerate(parameters))
    return "\n  ".join([f"define internal {result} @{name}({declared}) {{", *body]) + "\n}"


def _returning(result: str, expression: str) -> list[str]:
    return [expression, "ret void"] if result == "void" else [f"%r = {expression}", f"ret {result} %r"]


def prelude() -> list[str]:
    """What the entry fills in, and a function twin.NAME for each service."""
    parts = [f"@twin.{name} = internal global ptr null" for name in ("services", "implicit")]
    for slot, (name, (result, parameters)) in enumerate(SERVICES.items()):
        passed = ", ".join(f"{kind} %a{index}" for index, kind in enumerate(parameters))
        body = [
            "%table = load ptr, ptr @twin.services",
            f"%slot = getelementptr ptr, ptr %table, i32 {slot}",
            "%service = load ptr, ptr %slot",
            *_returning(result, f"call {result} %service({passed})"),
        ]
        parts.append(define(f"twin.{name}", result, parameters, body))
    return [*parts, _NARROW_TO_BF16]


def _lane_exchange(service: str, result: str, parameters: tuple[str, ...]) -> list[str]:
    operands = parameters[: len(SERVICES[service][1])]
    body = [
        f"%b{index} = {'zext' if kind == 'i1' else 'bitcast'} {kind} %a{index} to i32"
        for index, kind in enumerate(operands)
    ]
    passed = ", ".join(f"i32 %b{index}" for index in range(len(operands)))
    body.append(f"%bits = call i32 @twin.{service}({passed})")
    return body + _returning(result, f"bitcast i32 %bits to {result}")


def _buffer_access(kind: str, resource: int, inside: list[str], outside: str) -> list[str]:
    return [
        f"%inside = icmp ult i32 %a{resource + 1}, {BUFFER_BYTES}",
        "br i1 %inside, label %access, label %skip",
        "access:",
        f"%base = ptrtoint ptr addrspace(8) %a{resource} to i64",
        f"%sum = add i32 %a{resource + 1}, %a{resource + 2}",
        "%offset = zext i32 %sum to i64",
        "%address = add i64 %base, %offset",
        f"%host = call ptr @twin.locate(i64 %address, i64 {size_of(kind)}, i32 1, i32 1)",
        *inside,
        "skip:",
        outside,
    ]


_LANE_EXCHANGES = {
    "readlane": "read_lane",
    "readfirstlane": "read_first_lane",
    "update.dpp": "update_dpp",
    "permlanex16": "permlanex16",
}


def body_of(name: str, result: str, parameters: tuple[str, ...]) -> list[str]:
    """The body for llvm.amdgcn.NAME."""
    if match := re.fullmatch(r"(?:cluster\.)?work(item|group)\.id\.([xyz])", name):
        return _returning("i32", f"call i32 @twin.{match[1]}_id(i32 {'xyz'.index(match[2])})")
    if service := _LANE_EXCHANGES.get(name.rpartition(".")[0]):
        return _lane_exchange(service, result, parameters)
    if name.startswith("raw.ptr.buffer.load."):
        load = _returning(result, f"load {result}, ptr %host, align 1")
        return _buffer_access(result, 0, load, f"ret {result} zeroinitializer")
    if name.startswith("raw.ptr.buffer.store."):
        store = _returning("void", f"store {parameters[0]} %a0, ptr %host, align 1")
        return _buffer_access(parameters[0], 1, store, "ret void")
    if name.startswith("make.buffer.rsrc."):
        return _returning(result, f"addrspacecast {parameters[0]} %a0 to {result}")
    simple = {
        "implicitarg.ptr": f"load {result}, ptr @twin.implicit",
        "s.barrier": "call void @twin.barrier()",
        "s.waitcnt": "fence seq_cst",
        "sqrt.f32": "call float @llvm.sqrt.f32(float %a0)",
    }
    if name not in simple:
        raise NotImplementedError(f"llvm.amdgcn.{name} has no stand-in")
    return _returning(result, simple[name])
