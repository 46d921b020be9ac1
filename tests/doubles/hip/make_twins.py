"""Turns the AMD LLVM IR of kernels into libraries for this CPU: make_twins.py CLANG FOLDER LL...

A twin is named after the hash of the hsaco beside its IR, which is how the double finds it.
Every memory access and branch in it goes through the double, which checks the address and
watches for a hang.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import twin_intrinsics

# Hints and annotations that mean nothing on a CPU, no longer hold, or are newer than LLVM 19.
_DROPPED = re.compile(
    r"^(?:target |attributes |source_filename|!|@global_smem).*|;.*|,? ![\w.]+ !\d+| #\d+"
    r"|\b(?:syncscope|captures|range|initializes|dereferenceable)\((?:[^()]|\([^()]*\))*\)"
    r"|\b(?:amdgpu_kernel|inreg|immarg|noundef|nonnull|nocapture|readonly|readnone|writeonly|nofree"
    r"|inbounds|nuw|nusw|samesign|tail|local_unnamed_addr)\b|align \d+(?= ptr)",
    re.MULTILINE,
)
_RESPELLED = {
    "@global_smem": "null",  # LDS addresses become offsets from zero
    "@llvm.amdgcn.": "@amdgcn.",
    "+qnan": "0x7FF8000000000000",
}
_TYPE = r"(?:<\d+ x \w+>|ptr addrspace\(\d+\)|\w+)"
_ACCESS = re.compile(
    rf"(?:= load|store)(?: atomic| volatile)* (?P<type>{_TYPE})|= atomicrmw .*?, (?P<operand>{_TYPE})"
)
_ADDRESS = re.compile(r"ptr addrspace\((\d+)\) ([%\w.]+(?: \((?:[^()]|\([^()]*\))*\))?)")
_SIGNATURE = re.compile(r"(?:declare|define) (.*?) @([\w.]+)\((.*)\)")

# Every twin's parameters are read as one naturally aligned struct, in which an i1 is a byte.
_STORED_AS = {"i1": "i8"}


def fnv1a(data: bytes) -> int:
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def _signature(line: str) -> tuple[str, str, tuple[str, ...]]:
    match = _SIGNATURE.match(line)
    if match is None:
        raise ValueError(f"cannot read the signature in: {line}")
    kinds = (part.partition("%")[0].strip() for part in match[3].split(","))
    return match[2], match[1], tuple(filter(None, kinds))


def _checked(line: str, number: int) -> Iterator[str]:
    """An instruction, after whatever the double must see of it first."""
    if line.startswith(("br ", "switch ")):
        yield "call void @twin.branch()"
    if access := _ACCESS.search(line):
        *_, address = _ADDRESS.finditer(line)
        size = twin_intrinsics.size_of(access["type"] or access["operand"])
        alignment = line.rpartition("align ")[2]
        yield f"%address.{number} = ptrtoint {address[0]} to i64"
        yield (
            f"%host.{number} = call ptr @twin.locate"
            f"(i64 %address.{number}, i64 {size}, i32 {alignment}, i32 {address[1]})"
        )
        line = f"{line[: address.start()]}ptr %host.{number}{line[address.end() :]}"
    yield line


def _entry(name: str, parameters: tuple[str, ...]) -> str:
    """Reads the parameters by their IR types. The double wrote them by the hsaco's offsets."""
    fields = [_STORED_AS.get(kind, kind) for kind in parameters]
    struct = "{" + ", ".join([*fields, "[0 x i64]"]) + "}"
    body = ["store ptr %services, ptr @twin.services"]
    for index in range(len(fields) + 1):
        body.append(f"%p{index} = getelementptr {struct}, ptr %kernarg, i32 0, i32 {index}")
    body.append(f"store ptr %p{len(fields)}, ptr @twin.implicit")
    for index, (kind, field) in enumerate(zip(parameters, fields, strict=True)):
        body.append(f"%f{index} = load {field}, ptr %p{index}")
        body.append(f"%v{index} = {'bitcast' if kind == field else 'trunc'} {field} %f{index} to {kind}")
    passed = ", ".join(f"{kind} %v{index}" for index, kind in enumerate(parameters))
    body += [f"call void @twin.kernel.{name}({passed})", "ret void"]
    return "\n  ".join([f"define void @run_{name}(ptr %services, ptr %kernarg) {{", *body]) + "\n}"


def rewrite(amd_ir: str) -> str:
    if re.search(r"= (?:fptrunc|[su]itofp|fadd|fsub|fmul|fdiv) .*bfloat", amd_ir):
        raise NotImplementedError("a twin cannot round to bf16")
    text = _DROPPED.sub("", amd_ir)
    for old, new in _RESPELLED.items():
        text = text.replace(old, new)
    lines = twin_intrinsics.prelude()
    entries = []
    for number, raw in enumerate(text.splitlines()):
        line = " ".join(raw.split())
        if line.startswith("declare") and "@amdgcn." in line:
            name, result, parameters = _signature(line)
            body = twin_intrinsics.body_of(name.removeprefix("amdgcn."), result, parameters)
            lines.append(twin_intrinsics.define(name, result, parameters, body))
        elif line.startswith("define"):
            name, _, parameters = _signature(line)
            entries.append(_entry(name, parameters))
            lines.append(line.replace("define void @", "define internal void @twin.kernel."))
        elif line:
            lines += _checked(line, number)
    return "\n".join([*lines, *entries, ""])


def build(clang: str, folder: Path, source: Path) -> None:
    twin = folder / f"{fnv1a(source.with_suffix('.hsaco').read_bytes())}.so"
    command = [clang, "-O1", "-fPIC", "-shared", "-Wno-override-module", "-Wl,--no-undefined"]
    command += ["-x", "ir", "-", "-o", str(twin), "-lm"]
    result = subprocess.run(command, input=rewrite(source.read_text()), text=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"cannot compile the twin of {source}")


def main(clang: str, folder: Path, sources: list[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Two releases may give the same hsaco, and must not write its twin at once.
    distinct = {source.with_suffix(".hsaco").read_bytes(): source for source in sources}
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda source: build(clang, folder, source), distinct.values()))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
