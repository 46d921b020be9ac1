"""Lists the exporter's rules for the names and types that it writes. generated_names.hpp has the rest."""

from tlaunch._export import cpp_text, function_header, parameters, signature


def surface():
    dtypes = signature.INTEGERS + signature.FLOATS + signature.FP8
    lines = {f"{dtype} is {parameters.cpp_scalar(dtype)}" for dtype in dtypes}
    for name in ("größe", "INT32_MAX", "PATH_MAX", "BLOCK_SIZE", "N_MAX"):
        lines.add(f"{name!a} is named {cpp_text.identifiers([name])[0]}")
    # Reserving one more word would rename someone's class, so each list is one line.
    lines.add(f"reserved everywhere: {' '.join(sorted(cpp_text._RESERVED))}")
    lines.add(f"reserved as a class's name: {' '.join(sorted(cpp_text.MEMBERS))}")
    lines.add(f"reserved as a function's name: {' '.join(sorted(function_header._MEMBERS))}")
    lines.add(f"reserved as a held tensor's name: {' '.join(sorted(function_header._FIELD_NAMES))}")
    return lines
