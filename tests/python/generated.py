"""Seeded kernel signatures, and calls of them."""

import collections
import enum
from dataclasses import dataclass

import rig
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

INTEGERS = (
    0,
    1,
    2,
    16,
    17,
    -1,
    -16,
    2**31 - 16,
    2**31 - 1,
    2**31,
    -(2**31),
    -(2**31) - 1,
    2**63 - 1,
    2**63,
    2**64 - 16,
)
FLOATS = (0.0, -0.0, 0.1, 1.01171875, -42.5, 6e-8, 65504.0, float("inf"), float("nan"))
WIDTHS = {f"tl.{sign}int{bits}": (sign, bits) for sign in ("", "u") for bits in (8, 16, 32, 64)}
Pair = collections.namedtuple("Pair", ["first", "second"])


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 32


def tensor(random):
    address = rig.MEMORY + 16 * random.randrange(64) + random.choice((0, 0, 4, 8))
    kind, dtype = (
        random.choice((rig.Tensor, rig.SubTensor, rig.Parameter, rig.Buffer)),
        random.choice((rig.FP32, rig.FP16, rig.U8)),
    )
    storages = (4096, 2**31 - 1, 2**31, *([None] if kind is rig.Buffer else []))
    return kind(address, dtype, random.choice(storages))


def descriptor(random):
    kind = random.choice((rig.Tensor, rig.Parameter))
    base = kind(rig.MEMORY + 16 * random.randrange(64), random.choice((rig.FP16, rig.FP32)))
    shape, strides = [random.randrange(1, 99), random.randrange(1, 64)], [8 * random.randrange(8, 16), 1]
    made = TensorDescriptor(base, shape, strides, [random.choice((8, 16)), 32])
    if rig.release() >= 5:
        made.padding = random.choice(("zero", "nan"))
    if rig.release() >= 7:
        made.round_f32_to_tf32 = base.dtype is rig.FP32 and random.random() < 0.5
    return made


def anything(random, depth=0):
    kind = random.randrange(8 if depth < 2 else 6)
    if kind >= 6:
        elements = [anything(random, depth + 1) for _ in range(random.randrange(1, 4))]
        return Pair(*elements) if len(elements) == 2 and kind == 7 else tuple(elements)
    if kind >= 4:
        return tensor(random)
    return random.choice((INTEGERS, INTEGERS, FLOATS, (None, True, False, tl.constexpr(3)))[kind])


def integer_of(annotation, random):
    sign, bits = WIDTHS[annotation]
    # Triton's launcher refuses a negative i8.
    least = 0 if sign or bits == 8 else -(2 ** (bits - 1))
    most = 2 ** (bits if sign else bits - 1) - 1
    return random.choice((least, most, 0, 1, 16, random.randint(least, most)))


@dataclass
class Parameter:
    name: str
    kind: str
    """An annotation, or what an unannotated parameter is given."""

    default: str | None = None

    def declaration(self):
        annotation = f": {self.kind}" if self.kind.startswith("tl.") else ""
        return f"{self.name}{annotation}" + (f" = {self.default}" if self.default else "")

    def draw(self, random):
        if self.kind in WIDTHS:
            return integer_of(self.kind, random)
        return {
            "tensor": lambda: tensor(random),
            "integer": lambda: random.choice((*INTEGERS, *Level)),
            "anything": lambda: anything(random),
            "descriptor": lambda: descriptor(random),
            "tl.const": lambda: tensor(random),
            "tl.int1": lambda: random.random() < 0.5,
            "tl.constexpr": lambda: random.choice(
                (1, True, 1.0, 64, 2**70, None, "relu", tl.float16, (2, "a"))
            ),
            "tl.float16": lambda: random.choice(FLOATS),
        }.get(self.kind, lambda: random.choice((*FLOATS, 1e300, 3)))()


KINDS = (
    *WIDTHS,
    "tl.int1",
    "tl.float16",
    "tl.bfloat16",
    "tl.float32",
    "tl.float64",
    "tl.const",
    "descriptor",
)
KINDS += 2 * ("tensor", "integer", "anything", "tl.constexpr")
DECORATORS = (
    "",
    "@triton.heuristics({'LAST': lambda args: len(args) % 2})",
    "@triton.autotune([triton.Config({'LAST': 0}, num_warps=2)], key=[])",
)


class Kernel:
    """Its body is empty: unused parameters stay in the binary."""

    def __init__(self, random, kinds, decorator=""):
        self.parameters = [Parameter(f"p{index}", kind) for index, kind in enumerate(kinds)]
        self.parameters += [Parameter("count", "integer", "16"), Parameter("MODE", "tl.constexpr", "'plain'")]
        runtime = [parameter.name for parameter in self.parameters if parameter.kind != "tl.constexpr"]
        opt_outs = {
            option: [name for name in runtime if random.random() < 0.2]
            for option in ("do_not_specialize", "do_not_specialize_on_alignment")
        }
        declarations = ", ".join(parameter.declaration() for parameter in self.parameters)
        self.is_tuned = "autotune" in decorator
        self.source = (
            f"import triton\nimport triton.language as tl\n{decorator}\n@triton.jit(**{opt_outs})\n"
            f"def kernel({declarations}, LAST: tl.constexpr = 0):\n    pass\n"
        )

    def draw(self, random, earlier=None):
        """Values for a call. Given those of an earlier one, it changes only one."""
        values = {parameter.name: parameter.draw(random) for parameter in self.parameters}
        changed = random.choice(self.parameters).name
        return values if earlier is None else earlier | {changed: values[changed]}

    def spell(self, random, values):
        """Splits the values into positional ones, keywords in any order, and defaults, and adds options."""
        kept = [p.name for p in self.parameters if not p.default or random.random() < 0.8]
        positional = random.randrange(len(self.parameters) - 1)
        keywords = {name: values[name] for name in random.sample(kept[positional:], len(kept) - positional)}
        if not self.is_tuned:
            keywords |= random.choice(({}, {}, {}, {"num_warps": 2}, {"num_stages": 1, "num_warps": 2}))
        return [values[name] for name in kept[:positional]], keywords
