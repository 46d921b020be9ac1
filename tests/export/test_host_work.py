"""What decorators do on the host is reproduced, made a condition, or refused by name."""

import json
import textwrap
from pathlib import Path

import pytest
import triton

KERNEL = """
@triton.jit
def kernel(out, n, scale, FLAG: tl.constexpr = 0, BLOCK: tl.constexpr = 16):
    tl.static_assert(BLOCK != 128, "too wide")
    tl.store(out + tl.arange(0, BLOCK), n * scale + FLAG)
"""
CONFIGS = "[triton.Config({'BLOCK': 16}), triton.Config({'BLOCK': 32})]"


def command(tlaunch, decorators, *flags):
    source = tlaunch.write(textwrap.dedent(decorators).rstrip() + KERNEL)
    return "export", source, "-n", "kernel", "-s", "*fp32, i32, fp32", "-t", "gfx942", "--manifest", *flags


def exported(tlaunch, decorators, *flags):
    tlaunch(*command(tlaunch, decorators, *flags))
    return tlaunch.backend("kernel")["targets"][0]


def fitting(target, n):
    """The constants of each variant whose conditions hold, as Python reads them."""
    scope = {"n": n, "cdiv": triton.cdiv, "next_power_of_2": triton.next_power_of_2}
    return [
        variant["constants"]
        for variant in target["variants"]
        if all(eval(condition["expression"], scope) for condition in variant["conditions"])
    ]


def table(rows):
    Path("table.json").write_text(json.dumps({"gfx942": rows}))
    return "--table", "table.json"


@pytest.mark.parametrize(
    "rule",
    [
        "n % 16 == 0",
        "n > 10 and (n < 20 or not n & 7)",
        "2 if n >= 32 else 1 if n - 3 else 0",
        "isinstance(n, int) and (n >> 2) * -3 < -n // 2",
        "min(n, 8) == max(8, 30 - n)",
        "(n > 4) & (n < 9) | (triton.cdiv(n, 5) == 6)",
    ],
)
def test_a_heuristic_becomes_conditions_that_agree_with_it_everywhere(tlaunch, rule):
    target = exported(tlaunch, f"@triton.heuristics({{'FLAG': lambda a: (lambda n: {rule})(a['n'])}})")
    for n in range(-3, 70):
        assert fitting(target, n) == [[eval(rule, {"n": n, "triton": triton}), 16]]


def test_a_heuristic_with_endless_values_needs_them_listed(tlaunch):
    decorators = """
        from triton import next_power_of_2
        @triton.heuristics({'BLOCK': lambda a: min(next_power_of_2(a['n']), 64),
                            'num_warps': lambda a: 2 if a['BLOCK'] > 16 else 1})
    """
    tlaunch.refuses(*command(tlaunch, decorators), saying=["the heuristic BLOCK", "--choose BLOCK="])
    target = exported(tlaunch, decorators, "--choose", "BLOCK=16,64")
    assert [fitting(target, n) for n in (9, 16, 17, 33, 5000)] == [
        [[0, 16]],
        [[0, 16]],
        [],
        [[0, 64]],
        [[0, 64]],
    ]
    assert [variant["options"]["num_warps"] for variant in target["variants"]] == [1, 2]


def test_a_heuristic_for_an_ordinary_argument_checks_what_the_caller_passes(tlaunch):
    target = exported(tlaunch, "@triton.heuristics({'n': lambda a: a['out'].element_size() * 3})")
    assert (fitting(target, 12), fitting(target, 13)) == ([[0, 16]], [])


def test_chosen_constants_are_tried_in_order_against_a_requirement(tlaunch):
    target = exported(tlaunch, "", "--choose", "BLOCK=16,32", "--require", "0 < n <= BLOCK")
    assert [fitting(target, n) for n in (0, 16, 17, 33)] == [[], [[0, 16], [0, 32]], [[0, 32]], []]
    assert [item["name"] for item in tlaunch.backend("kernel")["cpp"]] == ["out", "n", "scale"]


def test_a_config_sets_both_a_parameter_and_the_option_of_its_name(tlaunch):
    source = tlaunch.write("""
        @triton.autotune([triton.Config({}, num_warps=2)], [])
        @triton.jit
        def kernel(out, num_warps: tl.constexpr):
            tl.store(out, num_warps)
    """)
    tlaunch("export", source, "-n", "kernel", "-s", "*i32", "-t", "gfx942", "--manifest")
    (variant,) = tlaunch.backend("kernel")["targets"][0]["variants"]
    assert (variant["constants"], variant["options"]["num_warps"]) == ([2], 2)


def test_pruning_limits_each_config_to_where_it_survives(tlaunch):
    target = exported(
        tlaunch,
        f"""
        def prune(configs, named, **others):
            return [config for config in configs if config.kwargs['BLOCK'] <= named['n']]
        @triton.autotune({CONFIGS}, ['n'], prune_configs_by={{'early_config_prune': prune}})
        """,
    )
    assert [len(fitting(target, n)) for n in (15, 16, 31, 32)] == [0, 1, 1, 2]


def test_pruning_that_cannot_be_followed_allows_only_tuned_keys(tlaunch):
    decorators = f"""
        def prune(configs, named, **others):
            return configs[: named['out'].numel()]
        @triton.autotune({CONFIGS}, ['n'], prune_configs_by={{'early_config_prune': prune}})
    """
    tlaunch.refuses(
        *command(tlaunch, decorators), saying=["early_config_prune (prune)", "out.numel", "--table"]
    )
    target = exported(tlaunch, decorators, *table([{"key": [n], "config": 1} for n in (5, 9)]))
    assert [n for n in range(20) if fitting(target, n)] == [5, 9]


@pytest.mark.parametrize(
    "setting", ["reset_to_zero=['out']", "pre_hook=lambda a, reset_only=False: a['out'].fill_(0)"]
)
def test_what_the_autotuner_resets_is_zeroed_unless_declined(tlaunch, setting):
    decorators = f"@triton.autotune({CONFIGS}, ['n'], {setting})"
    assert [variant["zeroes"] for variant in exported(tlaunch, decorators)["variants"]] == [["out"], ["out"]]
    declined = exported(tlaunch, decorators, "--no-reset-to-zero")
    assert [variant["zeroes"] for variant in declined["variants"]] == [[], []]


def test_a_hook_that_zeroes_only_sometimes_gives_two_variants(tlaunch):
    target = exported(
        tlaunch,
        "@triton.autotune([triton.Config({}, pre_hook=lambda a: a['n'] > 4 and a['out'].zero_())], [])",
    )
    found = {variant["conditions"][0]["expression"]: variant["zeroes"] for variant in target["variants"]}
    assert found == {"n > 4": ["out"], "n <= 4": []}


@pytest.mark.parametrize(
    ("body", "saying"),
    [
        ("a['out'].fill_(1)", "out.fill_(1)"),
        ("a['out'].copy_(a['out'])", "out.copy_"),
        ("a['out'][:4] = 0", "TypeError"),
        ("STATE.append(1)", "STATE"),
        ("helper()", "STATE"),
        ("global COUNT; COUNT = 1", "COUNT"),
        ("os.getpid()", "os"),
        ("Holder.items.clear()", "Holder"),
        ("import time", "time"),
        ("print(a['scale'] > 1)", "scale"),
        ("a['n'] / 2", "integer arithmetic on n"),
    ],
)
def test_a_hook_that_does_anything_else_is_refused(tlaunch, body, saying):
    decorators = f"""
        import os
        STATE = []
        class Holder:
            items = []
        def helper():
            STATE.clear()
        def hook(a):
            {body}
        @triton.autotune([triton.Config({{}}, pre_hook=hook)], [])
    """
    tlaunch.refuses(*command(tlaunch, decorators), saying=["the pre_hook of config 0 (hook)", saying])
    assert not Path("kernel.hpp").exists()


@pytest.mark.parametrize(
    ("decorators", "saying"),
    [
        ("@triton.heuristics({'FLAG': lambda a: a['out'].stride(0) == 1})", ["heuristic FLAG", "out.stride"]),
        ("@triton.heuristics({'FLAG': lambda a: a['scale'] == 1.0})", ["heuristic FLAG", "scale"]),
        ("@triton.heuristics({'FLAG': lambda a: (a['n'] > 4) is True})", ["heuristic FLAG", "is True"]),
        (
            "def guarded(a):\n  try: return a['out'].is_contiguous()\n  except Exception: return False\n"
            "@triton.heuristics({'FLAG': guarded})",
            ["heuristic FLAG", "out.is_contiguous"],
        ),
        ("@triton.heuristics({'FLAG': lambda a: a['n'] in {1, 2}})", ["heuristic FLAG", "n"]),
        ("@triton.heuristics({'FLAG': lambda a: a['out'].zero_() is None})", ["changes its arguments"]),
        (
            "@(lambda k: k.add_pre_run_hook(lambda out, *_, **__: out.normal_()) or k)",
            ["pre-run hook", "normal_"],
        ),
        (
            "class Mine(triton.runtime.Heuristics):\n  def run(self): pass\n"
            "@(lambda k: Mine(k, k.arg_names, {}))",
            ["Mine", "its own run()"],
        ),
    ],
)
def test_other_host_work_is_refused(tlaunch, decorators, saying):
    tlaunch.refuses(*command(tlaunch, decorators), saying=saying)


def test_a_config_that_does_not_compile_is_left_out_unless_the_table_names_it(tlaunch):
    decorators = "@triton.autotune([triton.Config({'BLOCK': 128}), triton.Config({'BLOCK': 32})], ['n'])"
    assert fitting(exported(tlaunch, decorators), 1) == [[0, 32]]
    assert "left out: kernel (BLOCK=128" in tlaunch.err and "too wide" in tlaunch.err
    tlaunch.refuses(*command(tlaunch, decorators, *table([{"key": [1], "config": 0}])), saying=["too wide"])


@pytest.mark.parametrize(
    ("rows", "saying"),
    [
        ([{"key": [1], "config": 2}], "index below 2"),
        ([{"key": [1], "config": {"num_warps": 4}}], "which match 2"),
        ([{"key": [1, 2], "config": 0}], "integers for n"),
        ([{"key": {"m": 1}, "config": 0}], "integers for n"),
        ([{"key": [1], "config": 0}, {"key": {"n": 1}, "config": 1}], "twice"),
        ([{"key": [1]}], "a key and a config"),
        (5, "a list of rows"),
    ],
)
def test_a_wrong_table_is_refused(tlaunch, rows, saying):
    tlaunch.refuses(
        *command(tlaunch, f"@triton.autotune({CONFIGS}, ['n'])", *table(rows)), saying=["table", saying]
    )


@pytest.mark.parametrize(("flag", "block"), [(64, 16), (4096, 32), (3000, 32), (512, 16)])
def test_a_constexpr_in_the_key_picks_its_row_or_the_nearest(tlaunch, flag, block):
    table([{"key": [64], "config": 0}, {"key": [4096], "config": 1}])
    decorators = f"@triton.autotune({CONFIGS}, ['FLAG'])"
    target = exported(tlaunch, decorators, "--table", "table.json", "--constant", f"FLAG={flag}")
    assert fitting(target, 1) == [[flag, block]]


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('{"gfx942": [], "gfx942": []}', "'gfx942' is given twice"),
        ('{"gfx942": [], "hip:gfx942:64": []}', "'gfx942' is given twice"),
        ('{"gfx942": [{"key": [1], "config": 0, "config": 1}]}', "'config' is given twice"),
        ('{"mi300": []}', "unknown target 'mi300'"),
        ("null", "rows for each target"),
    ],
)
def test_no_part_of_a_table_is_silently_dropped(tlaunch, text, saying):
    Path("table.json").write_text(text)
    flags = command(tlaunch, f"@triton.autotune({CONFIGS}, ['n'])", "--table", "table.json")
    tlaunch.refuses(*flags, saying=["table: ", saying])


def test_the_depfile_lists_the_table(tlaunch):
    flags = *table([{"key": [1], "config": 0}]), "--depfile", "deps"
    exported(tlaunch, f"@triton.autotune({CONFIGS}, ['n'])", *flags)
    assert "table.json" in Path("deps").read_text()
