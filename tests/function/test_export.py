"""Exported functions: what their manifests say, and what they compute beside their own Python."""

import itertools
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import exported_wrappers as wrappers
import generated_wrappers
import pytest
import tlaunch
import tlaunch._trace.exporting  # Each export forks, and then need not import it.
import torch
import triton
from on_the_double import DEVICE
from tlaunch._export.samples import evaluate
from tlaunch._inspect import inspect

SOURCE = Path(wrappers.__file__)


@pytest.fixture
def export(tmp_path):
    def exported(function, signature, table=None, target=None, **sizes):
        target = target or str(triton.runtime.driver.active.get_current_target().arch)
        tlaunch.export(
            function=function,
            signature=signature,
            sizes=sizes,
            table=table and {target: table},
            target=target,
            out_path=tmp_path,
            out_name="f",
            manifest=True,
            jobs=1,
        )
        return tmp_path / "f"

    return exported


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def paths_of(folder):
    return manifest_of(folder)["targets"][0]["paths"]


def taken(folder, **sample):
    return [
        path
        for path in paths_of(folder)
        if all(evaluate(own["expression"], sample) for own in path["guards"])
    ]


def numbers(*shape):
    return torch.randint(-50, 50, shape).float().to(DEVICE) / 4


def assert_same(ours, theirs):
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)


@pytest.mark.parametrize("seed", [4, 6, 7, 10])
def test_a_generated_wrapper_computes_what_python_does(export, seed):
    python = generated_wrappers.wrapper(seed, with_operators=seed % 2)
    loaded = tlaunch.load(export(python, "fp32[M, N], fp32[M, N], i32, fp32", M="1..9", N="1..20", k="0..5"))
    draw = random.Random(seed)
    for _ in range(24):
        shape, k, is_one = (draw.randint(1, 9), draw.randint(1, 20)), draw.randint(0, 5), draw.random() < 0.2
        start, outcomes = numbers(2, shape[0] * shape[1] + 1), []
        for function in (loaded, python):
            x, y = (own[k % 2 :][: shape[0] * shape[1]].view(shape) for own in map(torch.clone, start))
            outcomes.append((function(x, x if is_one else y, k, 0.5), x, y))
        assert_same(*outcomes)


def test_each_size_has_one_path_with_its_own_block(export):
    folder = export(wrappers.rows, "fp32[M, N]", M=range(0, 4), N="1..50")
    kernels, loaded = manifest_of(folder)["targets"][0]["kernels"], tlaunch.load(folder)
    for m, n in itertools.product(range(4), range(1, 51)):
        (path,) = taken(folder, M=m, N=n)
        if n > 40:
            assert re.fullmatch(
                r"Python raises AssertionError: N columns are too many \(exported_wrappers.py:\d+\)",
                path["refusal"],
            )
            continue
        variants = next(iter(kernels[path["steps"][0]["index"]]["backends"].values()))["targets"][0][
            "variants"
        ]
        assert {own["about"] for own in variants} == {f"block={triton.next_power_of_2(n)}"}
        x = numbers(m, n)
        assert_same(loaded(x), x + 1)
    with pytest.raises(ValueError, match="too many"):
        loaded(numbers(2, 41))
    with pytest.raises(ValueError, match=r"N.*1 to 50.*51"):
        loaded(numbers(2, 51))
    summary = "\n".join(inspect(folder))
    assert "where  N is 1 to 50" in summary and "N > 16 and N <= 32" in summary and "M == 1" in summary
    assert (
        "launch rows_kernel" in summary and summary.split("\n")[0] == inspect(folder.with_suffix(".hpp"))[0]
    )


def test_a_copy_over_a_part_of_its_source_is_refused_as_pytorch_does(export):
    def shifts(x):
        x[4:] = x[:-4]
        return x

    loaded = tlaunch.load(export(shifts, "fp32[N]", N="6..40"))
    x = numbers(8)
    assert_same(loaded(x.clone()), shifts(x))
    with pytest.raises(ValueError, match="share a part of their memory"):
        loaded(numbers(9))


def test_the_paths_of_sizes_too_many_to_try_are_found(export):
    def branches(x, y):
        m, n = x.shape[0], y.shape[0]
        tests = [bool(m == n), bool(m * 3 + n > 1_234_567), bool(n % 1000 == 77)]
        return wrappers.scale(x, float(sum(test << at for at, test in enumerate(tests))))

    folder, draw = export(branches, "fp32[M], fp32[N]", M="1..1000000", N="1..1000000"), random.Random(0)
    for _ in range(300):
        n = draw.choice([1, draw.randint(1, 999) * 1000 + 77, draw.randint(1, 1_000_000)])
        assert len(taken(folder, M=draw.choice([1, n, draw.randint(1, 1_000_000)]), N=n)) == 1


def test_strides_are_checked_unless_they_are_free(export):
    layouts = [numbers(3, 16)[:, :8], numbers(8, 3).t(), numbers(1, 8).expand(3, 8), numbers(3, 17)[:, 1::2]]
    strict = tlaunch.load(export(wrappers.rows, "fp32[M, 8]", M=[3]))
    free = tlaunch.load(export(wrappers.rows, "fp32[M, 8]:strided", M=[3]))
    for x in layouts:
        assert_same(free(x), x + 1)
        with pytest.raises(ValueError, match="contiguous"):
            strict(x)


def test_a_launch_gets_tritons_variants_and_a_general_twin(export):
    folder = export(wrappers.scale, "fp32[N], fp32", N="1..64", target="sm_90")
    (kernel,) = manifest_of(folder)["targets"][0]["kernels"]
    assumed = [
        {(own["argument"], own["what"]) for own in variant["assumptions"]}
        for variant in kernel["backends"]["cuda"]["targets"][0]["variants"]
    ]
    aligned = {("out", "multiple_of"), ("x", "multiple_of")}
    one, sixteen = {("n", "folded")}, {("n", "multiple_of")}
    assert assumed == [aligned | one, one, aligned | sixteen, aligned, set()]


def test_a_table_gives_the_config_of_the_nearest_key_that_pruning_keeps(export):
    table = {"tuned_kernel": [{"key": [2], "config": 1}, {"key": [400], "config": {"block": 256}}]}
    loaded = tlaunch.load(export(wrappers.tuned, "fp32[N]", table, N="1..500"))
    for n, block in {1: 64, 3: 64, 5: 128, 20: 128, 40: 256, 500: 256}.items():
        assert loaded(numbers(n)).tolist() == [block] * n
    assert tlaunch.load(export(wrappers.tuned, "fp32[N]", N="1..500"))(numbers(300)).tolist() == [64] * 300
    with pytest.raises(tlaunch.ExportError, match=r"table: expected one of .*tuned_kernel.*got 'typo'"):
        export(wrappers.tuned, "fp32[N]", {"typo": []}, N=[8])


def test_temporaries_share_the_workspace_by_lifetime(export):
    folder = export(wrappers.chain, "fp32[N]", N="2..1000")
    (path,) = paths_of(folder)
    values = {"N": 1000}
    for index, text in enumerate(path["values"]):
        values[f"v{index}"] = evaluate(text.replace("$", "v"), values)
    assert len(path["temporaries"]) == 5 and evaluate(path["workspace"].replace("$", "v"), values) == 2 * 4096
    x = numbers(1000)
    assert_same(tlaunch.load(folder)(x), x * 64)


def test_a_result_in_another_layout_may_also_be_contiguous(export):
    paths = paths_of(export(wrappers.transposed, "fp32[3, 5]"))
    assert [path["results"][0]["strides"] for path in paths] == [["1", "5"], ["3", "1"]]
    assert [[step["what"] for step in path["steps"]] for path in paths] == [["launch"], ["launch", "copy"]]


def test_a_result_keeps_its_layout_when_a_size_is_pinned_after_it_was_allocated(export):
    def pinned(x):
        result = x.t().contiguous().t()
        return result if int(x.shape[0]) else None

    paths = paths_of(export(pinned, "fp32[M, 5]", M="2..3"))
    strides = sorted(path["results"][0]["strides"] for path in paths)
    assert strides == [["1", "2"], ["1", "3"], ["5", "1"], ["5", "1"]]


def test_tuples_keywords_and_results_that_are_arguments(export):
    folder = export(wrappers.nested, "(fp32[N], (fp32[N], fp32)), bias=None, mode='plain'", N="2..64")
    function = manifest_of(folder)["function"]
    assert [(own["name"], own["written"]) for own in function["parameters"]] == [
        ("pair[0]", True),
        ("pair[1][0]", False),
        ("pair[1][1]", False),
    ]
    assert len(function["results"]) == 1
    first, second = numbers(9), numbers(9)
    found = tlaunch.load(folder)((first, (second, 3.0)))
    assert found.pop("same") is first and found["view"].data_ptr() == second[1:].data_ptr()
    assert_same(
        (first, found), (second * 3, {"view": second[1:], "none": None, "new": second * 2, "size": 10})
    )


@pytest.mark.parametrize(
    ("function", "signature", "shapes", "steps"),
    [
        (wrappers.joined, "fp32[M, 5]", [(3, 5)], {"fill", "copy"}),
        (wrappers.with_operators, "fp32[M, 5], fp32[5, 4]", [(3, 5), (5, 4)], {"launch", "operator"}),
        (wrappers.tile, "fp32[M, 16]", [(3, 16)], {"launch"}),
    ],
)
def test_other_steps(export, function, signature, shapes, steps):
    folder, arguments = export(function, signature, M="2..6"), [numbers(*shape) for shape in shapes]
    assert {step["what"] for path in paths_of(folder) for step in path["steps"]} == steps
    assert_same(tlaunch.load(folder)(*arguments), function(*arguments))


def test_a_modules_tensors_become_named_parameters(export):
    model = wrappers.Model()
    folder = export(model, "fp32[M, 4]", M="2..6")
    held = {
        own["label"]: own["written"] for own in manifest_of(folder)["function"]["parameters"] if own["held"]
    }
    assert held == {"last": True, "layers[0].weight": False, "layers[1].weight": False}
    tensors, x = {name: own.clone() for name, own in model.to(DEVICE).state_dict().items()}, numbers(3, 4)
    with torch.no_grad():
        assert_same((tlaunch.load(folder, tensors)(x), tensors["last"]), (model(x), model.last))


def test_one_tensor_given_twice_is_refused_where_python_could_tell(export):
    loaded, x = tlaunch.load(export(wrappers.sees_one_tensor, "fp32[8], fp32[8]")), numbers(8)
    assert_same(loaded(x, x.clone()), x * 2)
    with pytest.raises(ValueError, match="a != b"):
        loaded(x, x)


@pytest.mark.parametrize(
    ("function", "signature", "saying"),
    [
        (wrappers.reads_data, "fp32[N]", r"reads tensor data on the host: item\(\) \(.*wrappers.py:\d+\)"),
        (wrappers.reads_a_list, "fp32[N]", r"reads tensor data on the host: .*\(.*wrappers.py:\d+\)"),
        (wrappers.draws, "fp32[N]", r"random numbers: aten.rand_like.*wrappers.py:\d+"),
        (wrappers.draws_in_python, "fp32[N]", "random numbers"),
        (wrappers.passes_an_address, "fp32[N]", r"data_ptr\(\) is passed on.*wrappers.py:\d+"),
        (wrappers.computes_with_a_float, "fp32[N], fp32", "s is computed with or tested, so give its value"),
        (
            wrappers.sees_symbols,
            "fp32[N]",
            r"N=\d+, .*Python has .*s = 3.0, .*s = 2.0 .*wrappers.py:\d+",
        ),
        (wrappers.has_a_constant_size, "fp32[N]", r"each value of N .*wrappers.py:\d+.*--size N="),
        (wrappers.returns_an_object, "fp32[N]", "it returns a max, where a tuple"),
        (wrappers.changes_its_results, "fp32[N]", "same kind of result on every path"),
        (wrappers.Counts(), "fp32[N]", "changes Python state: it changes calls"),
        (wrappers.starts_differently, "fp32[N]", "Python has .*s = 2.0, where the trace has .*s = 3.0"),
        (wrappers.rows, "fp32[N, 41]", "it raises AssertionError: 41 columns"),
        (wrappers.scale_kernel, "fp32[N]", "got a kernel: use --kernel-name"),
        (wrappers.scale, "*fp32, fp32", r"at x: expected a tensor with its sizes, such as fp32\[M, N\]"),
        (wrappers.scale, "fp33[N]", "unknown type"),
        (wrappers.scale, "fp32[N]:free", "expected :strided"),
        (wrappers.scale, "fp32[N, -1]", "expected a size such as"),
        (wrappers.scale, "fp32[N, 2 * K]", "expected K alone"),
        (wrappers.scale, "fp32[N], 1.0, 2", r"expected items for \(x, s\)"),
        (wrappers.scale, "fp32[M]", "size N: expected one of M"),
    ],
)
def test_refusals(export, tmp_path, function, signature, saying):
    with pytest.raises(tlaunch.ExportError, match=saying):
        export(function, signature, N="1..100")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("size", ["", "8..1", "1-8", "1..8..2", "a", (1, 8), [1.5], 1 << 63])
def test_a_bad_size_is_named(export, size):
    with pytest.raises(tlaunch.ExportError, match="size N: expected a range such as"):
        export(wrappers.scale, "fp32[N]", N=size)


def test_the_command_exports_a_model_that_says_cuda_for_both_vendors(tmp_path):
    source = tmp_path / "net.py"
    source.write_text(
        f"import sys\nsys.path.append({str(SOURCE.parent)!r})\nimport tlaunch, exported_wrappers\n"
        "class Net:\n    model = tlaunch.function(exported_wrappers.Model().cuda())\n"
    )
    flags = [
        "--function",
        "Net.model",
        "-s",
        " fp32[ M, 4 ], ",
        "--size",
        "M = 2 .. 6",
        "--ptx",
        "--manifest",
    ]
    command = [
        sys.executable,
        "-m",
        "tlaunch",
        "export",
        source,
        *flags,
        "-t",
        "gfx942,sm_80",
        "-o",
        tmp_path,
    ]
    subprocess.run(command, check=True)
    assert [own["arch"] for own in manifest_of(tmp_path / "model")["targets"]] == [
        "gfx942",
        "sm_80",
        "compute_80",
    ]
    assert str(SOURCE.parent) not in (tmp_path / "model.hpp").read_text()


def test_an_output_that_an_operator_resizes_is_refused(export):
    with pytest.raises(tlaunch.ExportError, match="resizes its output"):
        export(lambda x: wrappers.scale(torch.add(x, 1, out=x.new_empty(0))), "fp32[N]", N="2..9")


def test_a_sequential_loads_with_its_state_dict(export):
    model, x = torch.nn.Sequential(torch.nn.Linear(4, 4)).requires_grad_(False), numbers(2, 4)
    folder = export(model, "fp32[2, 4]")
    assert_same(tlaunch.load(folder, model.to(DEVICE).state_dict())(x), model(x))
