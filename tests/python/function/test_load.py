"""`tlaunch.load`."""

import inspect
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import on_the_double as rig
import pytest
import tlaunch
import torch
import triton
from wrappers import assert_same, axpy, counts, no_python, sample

SOURCE = Path(__file__).with_name("exported.py")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path, arch = tmp_path_factory.mktemp("exports"), triton.runtime.driver.active.get_current_target().arch
    common = {"target": arch if isinstance(arch, str) else f"sm_{arch}", "out_path": path, "manifest": True}
    signature = '(fp32[M, 8], fp32[M, 8]), fp32, 2, mode="sum"'
    tlaunch.export(SOURCE, function="model", signature=signature, sizes={"M": "2..100"}, **common)
    signature = "*fp32, (*fp32, i32), fp32, 64"
    tlaunch.export(
        SOURCE, kernel_name="accumulate", signature=signature, grid="cdiv(pair[1], BLOCK),1,1", **common
    )
    return path


@pytest.fixture
def model():
    import exported

    return exported.Model().to(rig.DEVICE).requires_grad_(False)


def test_a_function_takes_the_call_that_python_took(folder, model):
    loaded = tlaunch.load(folder / "model", model.state_dict())
    assert (
        loaded.__name__ == "model"
        and str(inspect.signature(loaded)) == "(pair, scale=0.5, times=2, *, mode='sum')"
    )
    x, y = sample(5, 8), sample(5, 8)
    for args, kwargs in (
        ([(x, y)], {}),
        ([[x, x], 3], {}),
        ([(x, y), 3.0, 2], {"mode": "sum"}),
        ([], {"scale": 2.0, "pair": (sample(100, 8), sample(100, 8))}),
    ):
        assert_same(loaded(*args, **kwargs), model(*args, **kwargs))
    with no_python():
        loaded((y, x))
    assert counts(loaded) == (5, {})


def test_held_tensors_are_read_at_each_call(folder, model):
    held, pair = {"layers[0].weight": model.layers[0].weight}, (sample(5, 8), sample(5, 8))
    loaded = tlaunch.load(folder / "model", held)
    loaded(pair)
    held["layers[0].weight"] = model.layers[0].weight = torch.nn.Parameter(sample(8, 8), requires_grad=False)
    assert_same(loaded(pair), model(pair))
    held["layers[0].weight"] = sample(4, 8)
    with pytest.raises(ValueError, match=r"layers_0_weight.*expected.*8.*got 4"):
        loaded(pair)
    with pytest.raises(ValueError, match=r"expected a tensor named 'layers.0.weight', got 'other'"):
        tlaunch.load(folder / "model", {"other": pair[0]})


def test_held_tensors_of_one_name_are_told_apart(folder):
    arch = json.loads((folder / "model" / "manifest.json").read_text())["targets"][0]["arch"]
    tlaunch.export(
        SOURCE, function="namesakes.run", signature="fp32[8]", target=arch, out_path=folder, manifest=True
    )
    held = {label: sample(8) for label in ("weight", "weight_", "shifts[0]", "shifts['0']")}
    x, (first, second, own, outer) = sample(8), held.values()
    assert_same(tlaunch.load(folder / "run", held)(x), (x + first) * own + second - outer)
    with pytest.raises(ValueError, match="expected a tensor named 'weight_'"):
        tlaunch.load(folder / "run", {key: held[key] for key in held.keys() - {"weight_"}})
    with pytest.raises(ValueError, match="expected a tensor each for 'shifts"):
        tlaunch.load(folder / "run", {"weight": first, "weight_": second, "shifts.0": own})


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda x: [x], TypeError, "'pair': expected a sequence of 2, got Tensor"),
        (lambda x: [type("Pair", (list,), {})([x, x])], TypeError, "a Pair is not a plain tuple, list"),
        (lambda x: [], TypeError, "missing a required argument: 'pair'"),
        (lambda x: [(x, None)], TypeError, r"pair\[1\]': expected a tensor, got NoneType"),
        (
            lambda x: [(x, x.half())],
            TypeError,
            "expected a tensor of torch.float32, got one of torch.float16",
        ),
        (lambda x: [(x, x[1:])], ValueError, r"pair\[1\].*expected shape\[0\] to be M, which is 8, got 7"),
        (lambda x: [(x, x.t())], ValueError, "expected a contiguous tensor"),
        (lambda x: [(x[:1], x[:1])], ValueError, "size M: expected 2 to 100, got 1"),
        (lambda x: [(x, x[0])], ValueError, "expected a tensor of 2 dimensions, got one of 1"),
        (lambda x: [(x, x.to("meta"))], ValueError, "got a tensor on meta"),
        (lambda x: [(x, torch._neg_view(x))], ValueError, "expected a plain tensor"),
        (lambda x: [(x, x.as_subclass(type("Other", (torch.Tensor,), {})))], TypeError, "got a Other"),
        (lambda x: [(x, x.clone().requires_grad_())], RuntimeError, "needs a gradient"),
        (lambda x: [(x, x), "much"], TypeError, "'scale': expected a number, got str"),
        (lambda x: [(x, x), 1.0, 3], ValueError, "'times': expected 2, as it was exported, got 3"),
    ],
)
def test_a_bad_call_of_a_function(folder, model, change, error, message):
    loaded, x = tlaunch.load(folder / "model", model.state_dict()), sample(8, 8)
    loaded((x, x), 1.0, 2)
    with pytest.raises(error, match=f"tlaunch: function 'model': .*{message}"):
        loaded(*change(x))
    assert_same(loaded((x, x), 1.0, 2), model((x, x), 1.0))


def test_a_traced_function_that_calls_a_loaded_one_runs_in_python(folder, model):
    loaded, x = tlaunch.load(folder / "model", model.state_dict()), sample(8, 8)
    fast = tlaunch.function(lambda x: loaded((axpy(x, x), x)))
    assert_same([fast(x), fast(x)], [model((3 * x, x))] * 2)


def test_under_torch_compile(folder, model):
    loaded, kernel = tlaunch.load(folder / "model", model.state_dict()), tlaunch.load(folder / "accumulate")

    def both(x):
        total = loaded((x + 1, x))["total"] + 1
        kernel(out := torch.empty_like(total), (total, 8), 2.0)
        return out + 1

    x = sample(8, 8)
    assert_same(torch.compile(both, backend="eager")(x), both(x))


def test_a_kernel(folder):
    kernel, x, out = tlaunch.load(folder / "accumulate"), sample(100), sample(100)
    for launch in (
        lambda: kernel(out, (x, 100), 2.0),
        lambda: kernel[(2,)](out, scale=2, pair=(x, 100), BLOCK=64),
        lambda: kernel[lambda meta: (triton.cdiv(meta["pair"][1], meta["BLOCK"]),)](out, (x, 100), 2.0),
    ):
        out.fill_(7)  # which its autotuner clears
        launch()
        assert_same(out, 2 * x)
    for launch, error, message in (
        (lambda: kernel(out, (x, 100)), TypeError, r"\(out, pair, scale\), got no 'scale'"),
        (lambda: kernel(out, (x, 100), 2.0, 64), TypeError, "got 4 by position"),
        (lambda: kernel(out, (x, 100), 2.0, other=1), TypeError, "got 'other'"),
        (
            lambda: kernel(out, (x, 100), 2.0, BLOCK=32),
            ValueError,
            "BLOCK: expected 64, as it was compiled, got 32",
        ),
        (lambda: kernel(out, (x.half(), 100), 2.0), TypeError, "'pair'.*fp32.*fp16"),
        (lambda: kernel(out, (x.to("meta"), 100), 2.0), ValueError, "got one on meta"),
        (lambda: kernel(out, (x, 1 << 40), 2.0), OverflowError, "got 1099511627776"),
        (lambda: kernel(out[::2], (x, 50), 2.0), ValueError, "contiguous"),
        (lambda: kernel[-1](out, (x, 100), 2.0), ValueError, "grid"),
    ):
        with pytest.raises(error, match=message):
            launch()
        assert_same(out, 2 * x)


def test_a_bad_folder(folder, model, tmp_path):
    with pytest.raises(tlaunch.ExportError, match="cannot read"):
        tlaunch.load(tmp_path)
    shutil.copytree(folder / "model", tmp_path / "model")
    for damage in (
        lambda path: path.update(returns={"output": 99}),
        lambda path: path["views"][0].update(buffer=99),
        lambda path: path["views"][0].update(offset=-1),
        lambda path: path.update(returns={"torch": "load"}),
        lambda path: path.pop("steps"),
    ):
        manifest = json.loads((folder / "model" / "manifest.json").read_text())
        damage(manifest["targets"][0]["paths"][0])
        (tmp_path / "model" / "manifest.json").write_text(json.dumps(manifest))
        with pytest.raises(tlaunch.ExportError, match="is damaged"):
            tlaunch.load(tmp_path / "model", model.state_dict())


PROGRAM = """
import os, sys, torch, tlaunch
device = "cuda"
if "TRITON_LIBHIP_PATH" in os.environ:
    import shared_double
    device = "cpu"
    shared_double.start()
x = torch.ones(8, 8, device=device)
total = tlaunch.load(sys.argv[1] + "/model", {"layers.0.weight": x})((x, x))["total"]
tlaunch.load(sys.argv[1] + "/accumulate")(total, (x, 8), 5.0)
assert total.tolist() == [5.0] * 8
assert not {"triton", "sympy"} & set(sys.modules)
"""


def test_it_imports_no_triton(folder):
    path = os.pathsep.join([str(SOURCE.parent), os.environ.get("PYTHONPATH", "")])
    subprocess.run([sys.executable, "-c", PROGRAM, folder], check=True, env=os.environ | {"PYTHONPATH": path})
