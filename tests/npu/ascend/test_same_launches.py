"""Under a real `kernel[grid](...)`, triton-ascend's launcher and tlaunch must make the same launch.

This guards against a misreading of the convention that tlaunch and the double share. That launcher takes no
i8 or i16, and sends fp16 and bf16 as floats, so those are not compared.
"""

import ctypes
from types import SimpleNamespace

import pytest
import triton
import triton.language as tl


def add(x, y, out, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, tl.load(x + at, at < n) + tl.load(y + at, at < n), at < n)


def scalars(flag, out, small, wide, real, unused, unsigned):
    tl.store(out, flag + small + wide + real + unsigned.to(tl.int64))


def square(x, out):
    at = 16 * tl.arange(0, 16)[:, None] + tl.arange(0, 16)[None, :]
    tl.store(out + at, tl.dot(tl.load(x + at), tl.load(x + at)))


def numbers_only(first, second):
    pass


@pytest.fixture(scope="module")
def x(double):
    address = ctypes.c_void_p()
    assert double.rtMalloc(ctypes.byref(address), ctypes.c_uint64(1 << 20), 2, 0) == 0
    return SimpleNamespace(data_ptr=lambda: address.value, dtype=tl.float32)


@pytest.fixture
def same_launch(double, their_driver, our_driver, compile_as):
    def launch_with(driver, function, grid, arguments, options):
        triton.runtime.driver.set_active(driver)
        count = double.npu_double_launch_count()
        triton.jit(function)[grid](*arguments, **options)
        assert double.rtDeviceSynchronize() == 0
        assert double.npu_double_take_violations() == b""
        assert double.npu_double_launch_count() == count + 1
        launch = double.npu_double_launch_at(count)
        return launch.blocks, bytearray(ctypes.string_at(launch.block, launch.bytes))

    def compare(function, grid, arguments, words, metadata=(), **options):
        compile_as(words, metadata)
        theirs, ours = (
            launch_with(driver, function, grid, arguments, options) for driver in (their_driver, our_driver)
        )
        # Each allocates its own locks and workspace. The double has checked those.
        for key, offset in (("lock_num", 8), ("workspace_size", 16)):
            for _, block in (theirs, ours) if key in metadata else ():
                block[offset : offset + 8] = bytes([any(block[offset : offset + 8])] * 8)
        assert ours == theirs
        return ours[0]

    return compare


@pytest.mark.parametrize(("grid", "blocks"), [((3,), 3), ((2, 3, 4), 24), ((100,), 100)])
def test_pointers_and_a_grid(same_launch, x, grid, blocks):
    assert same_launch(add, grid, (x, x, x, 3000, 1024), "ffts args=p,p,p,i32") == blocks


def test_a_folded_1(same_launch, x):
    same_launch(add, (1,), (x, x, x, 1, 1024), "ffts args=p,p,p")


def test_each_width_of_number_and_none(same_launch, x):
    same_launch(
        scalars, (1,), (True, x, -7, -(2**40), 0.1, None, 2**63 + 5), "ffts args=i32,p,i32,i64,fp32,u64"
    )


def test_a_mixed_kernel_with_workspace_and_locks(same_launch, x):
    metadata = {"workspace_size": 1024, "lock_num": 2}
    same_launch(square, (5,), (x, x), "ffts args=p,p workspace=1024 locks=2", metadata)


@pytest.mark.parametrize("mixed", [False, True])
def test_auto_mapping(same_launch, x, monkeypatch, mixed):
    monkeypatch.setenv("TRITON_ALL_BLOCKS_PARALLEL", "1")
    if mixed:
        assert same_launch(square, (70, 1000), (x, x), "ffts auto_map args=p,p") == 20
    else:
        assert same_launch(add, (70000,), (x, x, x, 3000, 1024), "ffts auto_map args=p,p,p,i32") == 40


def test_pure_simt_with_the_v2_launch(same_launch, monkeypatch):
    monkeypatch.setenv("TRITON_DISABLE_FFTS", "1")  # which this release needs on a 950
    options = {"compile_mode": "simt_only", "compile_on_910_95": True}
    same_launch(numbers_only, (2,), (5, 6), "simt_only v2=221184 args=i32,i32", **options)
