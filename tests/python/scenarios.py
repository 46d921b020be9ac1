"""What libraries do to Triton between launches. test_differential.py runs each with and without tlaunch.

A scenario is given new kernels, and yields what it sees. Its launches are compared as well.
"""

import copy
import functools
import inspect
import operator
import weakref

import rig
import triton
import triton.language as tl
from triton.compiler import CompiledKernel
from triton.tools.tensor_descriptor import TensorDescriptor

X = rig.Parameter(rig.MEMORY)
IS_CUDA = rig.BACKEND == "cuda"
STREAM = rig.device.make_stream()
SCENARIOS = []


def scenario(applies=True):
    return SCENARIOS.append if applies else lambda _: None


def warm(kernels):
    return [kernels.plain[(4,)](X, 5) for _ in range(3)][-1]


def launch_every_way(kernels, binary):
    kernels.plain[(4,)](X, 5)
    kernels.plain[lambda meta: (4,)](X, 5)
    binary[4, 1, 1](X, 5, 64)
    binary.run(4, 1, 1, 0, binary.function, binary.packed_metadata, None, None, None, X, 5, 64)


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error)


@scenario()
def packed_metadata_changes(kernels, patch):
    """Helion sets a cluster and more shared memory for one launch, and puts the old ones back."""
    binary = warm(kernels)
    usual = warps, _, _, *rest = binary.packed_metadata
    clustered = (warps, 2, 4096, *(2, 1, 1)[: len(rest)]) if IS_CUDA else (warps, 1, 4096, *rest)
    for packed in 2 * [clustered, usual, (warps, 1, 512, *rest)]:
        binary.packed_metadata = packed
        launch_every_way(kernels, binary)

    def grid(meta):
        binary.packed_metadata = (warps, 1, 256, *rest)
        return (1,)

    kernels.plain[grid](X, 5)
    binary.packed_metadata = (warps, 1)
    yield outcome(lambda: launch_every_way(kernels, binary))


@scenario()
def metadata_changes_before_loading(kernels, patch):
    """The geometry comes from `packed_metadata`, which was made before."""
    binary = kernels.plain.warmup(X, 5, grid=(1,))
    binary.metadata = binary.metadata._replace(shared=128)
    launch_every_way(kernels, binary)
    yield


@scenario()
def the_launcher_has_tritons_class_and_attributes(kernels, patch):
    launcher = warm(kernels).run
    module = triton.backends.nvidia.driver if IS_CUDA else triton.backends.amd.driver
    yield isinstance(launcher, module.CudaLauncher if IS_CUDA else module.HIPLauncher)
    yield isinstance(launcher, triton.runtime.driver.active.launcher_cls)
    opaque = ("launch", "arg_annotations", "kernel_signature")
    names = [name for name in dir(launcher) if not name.startswith("_")]
    yield {
        name: getattr(launcher, name) is None if name in opaque else getattr(launcher, name) for name in names
    }
    launcher.note = 1
    launch_every_way(kernels, warm(kernels))


@scenario()
def the_launchers_flags_change(kernels, patch):
    binary = warm(kernels)
    for name in ("launch_cooperative_grid", *(["launch_pdl"] if IS_CUDA else [])):
        for value in (True, False):
            setattr(binary.run, name, value)
            launch_every_way(kernels, binary)
    yield


@scenario(IS_CUDA or rig.release() >= 5)
def the_launcher_is_given_scratch(kernels, patch):
    binary, requests = warm(kernels), []
    kind = "global" if IS_CUDA else "profile"
    allocator = triton.set_allocator if IS_CUDA else triton.runtime._allocation.set_profile_allocator
    allocator(lambda *request: requests.append(request) or rig.Buffer(rig.MEMORY + 1024))
    setattr(binary.run, f"{kind}_scratch_size", 256)
    launch_every_way(kernels, binary)
    yield requests


@scenario()
def launch_is_wrapped_and_called_directly(kernels, patch):
    binary, calls = warm(kernels), []
    launch = binary.run.launch
    binary.run.launch = lambda *values: calls.append(values) or launch(*values)
    launch_every_way(kernels, binary)
    launch(*calls[0])
    yield [len(values) for values in calls]
    yield outcome(lambda: launch(*calls[0][:5]))


@scenario()
def what_a_launch_calls_is_wrapped(kernels, patch):
    binary, calls = warm(kernels), []
    stock_launcher = next(kind for kind in type(binary.run).__mro__ if kind.__module__.startswith("triton."))
    for owner, name in (
        (stock_launcher, "__call__"),
        (CompiledKernel, "launch_metadata"),
        (binary, "launch_metadata"),
        (triton.KernelInterface, "__getitem__"),
    ):
        stock = getattr(owner, name)
        patch.setattr(
            owner, name, lambda *values, stock=stock, name=name: calls.append(name) or stock(*values)
        )
        launch_every_way(kernels, binary)
        patch.undo()
        vars(binary).pop("launch_metadata", None)
        launch_every_way(kernels, binary)
    yield calls


@scenario(rig.release() >= 5)
def the_run_property_is_replaced(kernels, patch):
    binary, calls = warm(kernels), []
    patch.setattr(CompiledKernel, "run", property(lambda _: lambda *values: calls.append(values[:3])))
    launch_every_way(kernels, binary)
    yield calls


@scenario()
def a_grid_function_replaces_the_launcher(kernels, patch):
    binary, calls = warm(kernels), []

    def grid(meta):
        setattr(binary, "_run" if rig.release() >= 5 else "run", lambda *values: calls.append(values))
        return (3, 2)

    kernels.plain[grid](X, 5)
    yield [(values[:4], values[5], values[10:]) for values in calls]


@scenario()
def a_kernel_is_given_another_binary(kernels, patch):
    binary, other = warm(kernels), kernels.plain[(1,)](X, 5, num_warps=8)
    kept = binary.module, binary.run
    binary.kernel, binary.packed_metadata, binary.module = other.kernel, other.packed_metadata, None
    launch_every_way(kernels, binary)
    yield binary.module not in (None, kept[0])


@scenario()
def callables_are_copied_and_referred_to(kernels, patch):
    binary = warm(kernels)
    for bound, arguments in ((kernels.plain[(2,)], (X, 5)), (binary[2, 1, 1], (X, 5, 64))):
        yield copy.copy(bound) is bound, copy.deepcopy(bound) is bound, weakref.ref(bound)() is bound
        bound.note = 7
        yield bound.note, functools.wraps(bound)(lambda: None).__name__, str(inspect.signature(bound))
        bound(*arguments)
    yield weakref.ref(kernels.plain[(2,)])(), weakref.ref(binary.run)() is binary.run
    yield weakref.ref(triton.JITFunction.run)() is copy.deepcopy(triton.JITFunction.run)
    for copied in (copy.copy(binary.run), *([copy.deepcopy(binary.run)] if rig.release() < 7 else [])):
        copied(2, 1, 1, 0, binary.function, binary.packed_metadata, None, None, None, X, 5, 64)
        copied.launch_cooperative_grid = True
        launch_every_way(kernels, binary)


@scenario()
def a_compiled_kernel_takes_a_stream_and_hooks(kernels, patch):
    binary, seen = kernels.announced[(1,)](5), []
    patch.setattr(triton.knobs.runtime, "launch_enter_hook", lambda metadata: seen.append(metadata.get()))
    binary[[2, 3, 4, 5]](7, stream=None)
    binary[2, 1, 1](7, stream=STREAM)
    yield [(one["name"], one["n"], one["grid"], one["stream"]) for one in seen]
    yield outcome(lambda: binary[2, 1](7)), outcome(lambda: binary[2, 1, 1](n=7))


@scenario()
def data_ptr_is_replaced(kernels, patch):
    binary = warm(kernels)
    for tensor in (rig.Tensor(rig.MEMORY), rig.Parameter(rig.MEMORY)):
        for owner in (tensor, rig.Parameter):
            patch.setattr(owner, "data_ptr", lambda *_: rig.MEMORY + 32, raising=False)
            kernels.plain[(1,)](tensor, 5)
            binary[1, 1, 1](tensor, 5, 64)
            patch.undo()
            vars(tensor).pop("data_ptr", None)
    yield


@scenario()
def unusual_grids(kernels, patch):
    binary = warm(kernels)
    for grid in ((0, 70000, 1), (-1, 0, 1), *([(-3, 1, 1), (2, -1, 5)] if IS_CUDA else [(1, 70000, 1)])):
        kernels.plain[grid](X, 5)
        binary[grid](X, 5, 64)
    yield


@scenario(not IS_CUDA)
def a_descriptor_has_no_elements(kernels, patch):
    for base, shape, strides in ((X, [0, 32], [32, 1]), (rig.Parameter(0), [8, 0], [1, 1])):
        descriptor = TensorDescriptor(X, [8, 32], [32, 1], [8, 32])
        descriptor.base, descriptor.shape, descriptor.strides = base, shape, strides
        for programs in (0, 0, 1, 1):
            kernels.copies[(programs,)](descriptor)
    yield


@scenario()
def a_global_changes(kernels, patch):
    for _ in range(2):
        kernels.reads_globals[(1,)](X)
    for name, value in (
        ("SCALE", tl.constexpr(2.0)),
        ("SCALE", 2),
        ("SCALE", tl.constexpr(3)),
        ("KIND", tl.constexpr(tl.dtype("fp32"))),
        ("KIND", tl.constexpr(tl.float16)),
        ("SHAPE", tl.constexpr((1, 2))),
        ("SHAPE", tl.constexpr((1, 2, 3))),
    ):
        patch.setattr(kernels, name, value)
        yield outcome(lambda: kernels.reads_globals[(1,)](X).name)
        patch.undo()
    patch.setattr(kernels.SCALE, "value", 4)
    yield outcome(lambda: kernels.reads_globals[(1,)](X).name)


@scenario()
def cdiv_and_next_power_of_2(kernels, patch):
    numbers = (0, 1, -7, 5, 2**70, True, 2.5, tl.constexpr(9), "a")
    yield [outcome(functools.partial(triton.cdiv, x, y)) for x in numbers for y in numbers]
    yield [outcome(functools.partial(triton.next_power_of_2, n)) for n in numbers]
    yield triton.cdiv(7, y=2), outcome(lambda: triton.cdiv(7))
    if rig.release() >= 5:  # before, they are plain functions, which a kernel cannot call
        binary = kernels.rounds[lambda meta: (triton.cdiv(9, 2),)](X, 100)
        yield (
            binary.hash,
            kernels.rounds.cache_key,
            triton.cdiv.cache_key,
            "constant 132 " in binary.asm["ttir"],
        )
        patch.setattr(triton.cdiv, "fn", operator.add)
        yield triton.cdiv(7, 2)
        patch.setattr(type(triton.cdiv), "__call__", lambda *values: "replaced")
        yield triton.cdiv(7, 2)
