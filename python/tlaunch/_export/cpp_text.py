"""Users' names and text, made safe for C++ source."""

from __future__ import annotations

import re
from collections.abc import Iterable

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue
    contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false
    float for friend goto if import inline int long module mutable namespace new noexcept not not_eq nullptr
    operator or or_eq private protected public register reinterpret_cast requires restrict return short
    signed sizeof static static_assert static_cast struct switch template this thread_local throw true try
    typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
"""
_MACROS = """
    assert errno linux unix i386 stdin stdout stderr offsetof NULL EOF BUFSIZ NAN INFINITY HUGE_VAL DOMAIN
    OVERFLOW UNDERFLOW EDOM ERANGE EIO PAGE_SIZE NDEBUG CHAR_BIT RAND_MAX M_E M_PI M_LN2 M_LOG2E M_SQRT2
"""
# The header's own names.
_TAKEN = "std tlaunch Backend Config Index base_ launch"
_RESERVED = frozenset(f"{_KEYWORDS} {_MACROS} {_TAKEN}".split())
_LIMIT_MACRO = re.compile(r"(U?(INT\d*|LL?ONG|SHRT|CHAR)|FLT|DBL|SIZE|PATH|NAME)_(MAX|MIN)")
# The preprocessor's and the compiler's own words, which `shielded` cannot set aside.
_BUILT_IN = re.compile(
    r"defined|_Pragma|_Complex|TLAUNCH_THROWS|__\w*[^\W_]__|__(int128|attribute|asm|restrict|thread|null|func)"
)
_MEMBERS = """
    backend binary_ config constants created describe load name out scratch_bytes try_create try_launch
    try_load
"""
MEMBERS = frozenset(_MEMBERS.split())


def identifiers(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Each name as it is, or with underscores after it where C++ would not take it."""
    plain = [re.sub(r"\W", lambda found: f"_{ord(found[0]):x}", name, flags=re.ASCII) for name in names]
    unusable, chosen = _RESERVED | set(taken), list[str]()
    for name in plain:
        own = name
        while (
            own in unusable
            or own in chosen
            or (own != name and own in plain)
            or _LIMIT_MACRO.fullmatch(own)
            or _BUILT_IN.fullmatch(own)
        ):
            own += "_"
        chosen.append(own)
    return chosen


def shielded(names: Iterable[str]) -> tuple[str, str]:
    """Lines to put before and after code, so that each name which is a macro there gets an underscore."""
    unique = dict.fromkeys(names)
    before, after = [], []
    for name in unique:
        other = identifiers([name], unique)[0]
        before.append(
            f'#pragma push_macro("{name}")\n#ifdef {name}\n#undef {name}\n#define {name} {other}\n#endif'
        )
        after.append(f'#pragma pop_macro("{name}")')
    return "\n".join(before), "\n".join(after)


_BYTES = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:o}" for byte in range(256)]
_BEFORE_DIGIT = re.compile(r'([^ -~]|["\\?])(?=[0-9])')


def escape(data: bytes) -> str:
    """The inside of a string literal. A short octal escape would swallow a digit after it."""
    parts = _BEFORE_DIGIT.split(data.decode("latin-1"))
    return "".join(
        f"\\{ord(part):03o}" if at % 2 else part.translate(_BYTES) for at, part in enumerate(parts)
    )


def unescape(text: str) -> bytes:
    return re.sub(r"\\([0-7]{1,3})", lambda found: chr(int(found[1], 8) & 0xFF), text).encode(
        "latin-1", "replace"
    )


def comment(text: str) -> str:
    """One line that nothing in `text` can end or continue."""
    printable = re.sub(r"[^ -~]", lambda found: ascii(found[0])[1:-1], text).rstrip()
    return f"// {printable}{'.' * printable.endswith((chr(92), '??/'))}".rstrip()
