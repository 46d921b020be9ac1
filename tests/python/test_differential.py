"""Generated calls, made with stock Triton and then with tlaunch. TLAUNCH_TEST_SEEDS asks for more of them."""

import importlib
import inspect
import os
from random import Random

import generated
import pytest
import rig
import scenarios
import tlaunch
import triton

SEEDS = range(int(os.environ.get("TLAUNCH_TEST_SEEDS", "1")))


def without_options(keywords):
    return {name: value for name, value in keywords.items() if not name.startswith("num_")}


def observe(kernel, calls):
    seen = []
    for grid, positional, keywords in calls:
        binary = kernel[grid](*positional, **keywords)
        launches = rig.device.take_launches()
        seen.append((binary.hash, launches))
        # Libraries that choose the binary themselves launch it in these two ways.
        function = getattr(kernel, "base_fn", None) or getattr(kernel.fn, "fn", kernel.fn)
        bound = inspect.signature(function).bind(*positional, **without_options(keywords))
        bound.apply_defaults()
        extents, values = launches[0].grid, bound.arguments.values()
        binary[extents](*values)
        binary.run(*extents, 0, binary.function, binary.packed_metadata, None, None, None, *values)
        assert rig.device.take_launches() == 2 * launches
    rig.device.wait()
    assert not rig.device.take_violations()
    return seen


def draw_grid(random):
    extents = tuple(random.randrange(1, 9) for _ in range(random.randrange(1, 4)))
    return random.choice((extents, list(extents), lambda meta: (triton.cdiv(len(meta), 2), *extents[1:])))


@pytest.mark.parametrize("part", range(len(generated.DECORATORS)))
@pytest.mark.parametrize("seed", SEEDS)
def test_bytes_geometry_and_binary_equal_tritons(tmp_path, seed, part):
    # The parts of a seed share out every kind of parameter.
    kinds = Random(seed).sample(generated.KINDS, len(generated.KINDS))[part :: len(generated.DECORATORS)]
    random = Random(f"{seed} {part}")
    made = generated.Kernel(random, kinds, generated.DECORATORS[part])
    calls = [(draw_grid(random), *made.spell(random, made.draw(random))) for _ in range(3)]
    loaded_by_triton = rig.import_source(tmp_path / "generated.py", made.source).kernel
    expected = observe(loaded_by_triton, calls)
    assert all(len(launches) == 1 for _, launches in expected)

    assert tlaunch.install()
    for kernel in (loaded_by_triton, rig.import_source(tmp_path / "generated.py", made.source).kernel):
        assert observe(kernel, calls) == expected, made.source
        tlaunch.stats(reset=True)
        assert observe(kernel, calls) == expected, made.source
        assert tlaunch.stats() == tlaunch.Stats(3 * len(calls), {})


@pytest.mark.parametrize("scenario", scenarios.SCENARIOS, ids=lambda scenario: scenario.__name__)
def test_what_libraries_do_has_tritons_effect(kernels, scenario):
    def play(is_installed, is_loaded_by_triton=False):
        tlaunch.uninstall()
        importlib.reload(kernels)
        if is_loaded_by_triton:
            scenarios.warm(kernels)
        assert not is_installed or tlaunch.install()
        if is_loaded_by_triton:
            scenarios.warm(kernels)
        rig.device.take_launches()
        with pytest.MonkeyPatch.context() as patch:
            seen = list(scenario(kernels, patch))
        rig.device.wait()
        return seen, rig.device.take_launches()

    assert play(is_installed=True) == play(is_installed=False)
    assert play(True, is_loaded_by_triton=True) == play(False, is_loaded_by_triton=True)


@triton.jit
def template():
    pass


def skip_the_compiler(function):
    """Each specialisation becomes a kernel of its own around one binary, good only for an empty grid."""
    binary = template.warmup(grid=(1,))
    binary._init_handles()

    def compile(src, **_):
        kernel = object.__new__(type(binary))
        launcher = triton.runtime.driver.active.launcher_cls(src, binary.metadata)
        vars(kernel).update(vars(binary), src=src, function=int(binary.function))
        vars(kernel)["_run" if rig.release() >= 5 else "run"] = launcher
        return kernel

    function.device_caches[0]  # this sets `compile`
    function.compile = compile


@pytest.mark.parametrize("seed", range(20 * len(SEEDS)))
def test_the_choice_of_binary_is_tritons(tmp_path, monkeypatch, seed):
    random = Random(seed)
    made = generated.Kernel(random, random.sample(generated.KINDS, random.randrange(1, 4)))
    kernel = rig.import_source(tmp_path / "generated.py", made.source).kernel
    stock_run = triton.JITFunction.run
    assert tlaunch.install()
    skip_the_compiler(kernel)

    values = None
    tlaunch.stats(reset=True)
    for _ in range(300):
        values = made.draw(random, values)
        positional, keywords = made.spell(random, values)
        if random.random() < 0.03:
            monkeypatch.setenv("AMDGCN_USE_BUFFER_OPS", random.choice("01"))
        chosen = kernel[(0,)](*positional, **keywords)
        assert chosen is stock_run(kernel, *positional, grid=None, warmup=True, **keywords), made.source
        fast = tlaunch.stats().fast
        assert chosen is kernel[(0,)](*positional, **keywords)
        assert tlaunch.stats().fast == fast + 1, tlaunch.stats()
    # Unless some calls met an earlier one's fingerprint, a wrong match could not have shown.
    assert tlaunch.stats().fast > 300
