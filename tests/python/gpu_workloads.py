"""gpu_workloads.py stock|tlaunch FILE runs programs on the GPU, and saves each one's result or error."""

import concurrent.futures
import ctypes
import multiprocessing
import sys
import traceback

import tlaunch
import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor


def sample(*shape, dtype=torch.float32):
    return torch.randn(shape, device="cuda", dtype=dtype)


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr = 128):
    index = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + index, tl.load(x + index, index < n) + tl.load(y + index, index < n), index < n)


def added(x, y):
    out = torch.empty_like(x, device="cuda")
    add[lambda meta: (triton.cdiv(x.numel(), meta["BLOCK"]),)](x, y, out, x.numel(), BLOCK=128)
    return out


@triton.jit
def product(a, b, c, k, SIDE: tl.constexpr):
    total = tl.zeros((SIDE, SIDE), tl.float32)
    row, column = tl.program_id(0) * SIDE, tl.program_id(1) * SIDE
    for at in range(0, k, 64):
        total = tl.dot(a.load([row, at]), b.load([at, column]), total)
    c.store([row, column], total.to(tl.float16))


@triton.jit
def double_in_place(x, rows, scale: tl.bfloat16, shift):
    block = tl.make_tensor_descriptor(x, [rows, 64], [64, 1], [8, 64])
    at = [tl.program_id(0) * 8, 0]
    block.store(at, block.load(at) * scale + shift[0] + shift[1][0])


def printf_fifo():
    """It can be set only before the first kernel that prints."""
    triton.runtime.driver.active.utils.set_printf_fifo_size(4 << 20)
    size = ctypes.c_size_t()
    assert ctypes.CDLL("libcuda.so.1").cuCtxGetLimit(ctypes.byref(size), 1) == 0
    return [torch.tensor(size.value)]


def sparse_matrix():
    return (sample(128, 128, dtype=torch.float16).tril()).to_sparse_bsr(32)


def pytorch_sparse_products():
    from torch.sparse import _triton_ops as ops

    a, b = sparse_matrix(), sample(128, 128, dtype=torch.float16)
    return [ops.bsr_dense_mm(a, b), ops.bsr_dense_addmm(b, a, b, beta=0.5, alpha=2), ops.bsr_scatter_mm(a, b)]


def pytorch_sparse_attention():
    from torch.sparse import _triton_ops as ops

    a, b = sparse_matrix(), sample(128, 128, dtype=torch.float16)
    return [ops.sampled_addmm(a, b, b).values(), ops.bsr_softmax(a).values()]


def specialisations():
    x = sample(1001)
    views = (
        x,
        x[1:],
        x[:1],
        x[:0],
        x[:992].half(),
        torch.nn.Parameter(x),
        x.cpu().pin_memory(),
        *(x.to(dtype) for dtype in (torch.uint8, torch.int8, torch.bfloat16, torch.float64)),
    )
    return [added(view, view) for view in views]


def replaced_data_ptr():
    x, other = sample(992), sample(992)
    added(x, x)
    x.data_ptr = other.data_ptr
    return [added(x, x)]


def host_descriptors():
    """Its shared memory needs the opt-in."""
    a, b, c = (sample(256, 256, dtype=torch.float16) for _ in range(3))
    blocks = ([128, 64], [64, 128], [128, 128])
    descriptors = [TensorDescriptor.from_tensor(*pair) for pair in zip((a, b, c), blocks, strict=True)]
    assert product[2, 2](*descriptors, 256, SIDE=128).metadata.shared > 48 << 10
    return [c]


def scratch_and_scalars():
    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
    x = sample(32, 64)
    double_in_place[(4,)](x, 32, 1.01171875, (3, (0.25,)))
    return [x]


# The last has too many threads for any device.
tuned = triton.autotune([triton.Config({"BLOCK": 256}, num_warps=warps) for warps in (2, 64)], key=["n"])(add)


def autotuning():
    x, out = sample(5000), sample(5000)
    tuned[lambda meta: (triton.cdiv(5000, meta["BLOCK"]),)](x, x, out, 5000)
    return [out, torch.tensor(tuned.best_config.num_warps)]


def clusters():
    x, out = sample(1024), sample(1024)
    binary = add[(8,)](x, x, out, 1024, num_ctas=2)
    utils = triton.runtime.driver.active.utils
    facts = [binary.n_regs, binary.n_spills, binary.n_max_threads, *utils.get_device_properties(0).values()]
    return [out, torch.tensor([*facts, utils.cuOccupancyMaxActiveClusters(binary.function, 0, 2)])]


def clusters_by_packed_metadata():
    """As Helion does: a binary of one block runs in clusters of two, on a grid of clusters."""
    x, out = sample(1024), torch.zeros(1024, device="cuda")
    binary = add[(0,)](x, x, out, 1024)
    usual = binary.packed_metadata
    binary.packed_metadata = (usual[0], 2, 4096)
    add[(4,)](x, x, out, 1024)
    binary.packed_metadata = usual
    assert torch.equal(out, x + x)
    return [out]


def compiled_kernels():
    x, outs = sample(1000), [sample(1000) for _ in range(3)]
    binary, stream = add[(8,)](x, x, outs[0], 1000), torch.cuda.current_stream().cuda_stream
    binary[8, 1, 1](x, outs[0], outs[1], 1000, 128)
    leading = (8, 1, 1, stream, binary.function, False, True, None, None, binary.packed_metadata)
    binary.run.launch(*leading, None, None, None, x, x, outs[2], 1000, 128)
    return outs


def host_memory_is_refused():
    try:
        added(torch.ones(992), torch.ones(992))
    except ValueError as error:
        assert "cannot be accessed from Triton (cpu tensor?)" in str(error)
        return []
    raise AssertionError("it was launched")


def sparse_memory_is_refused():
    x = sample(992)
    try:
        add[(1,)](x.to_sparse(), x, x, 992)
    except RuntimeError as error:
        assert "storage" in str(error)
        return []
    raise AssertionError("it was launched")


def graph_capture():
    x, graph = sample(992), torch.cuda.CUDAGraph()
    added(x, x)
    with torch.cuda.graph(graph):
        out = added(added(x, x), x)
    x.copy_(sample(992))
    graph.replay()
    assert torch.equal(out, x + x + x)
    return [out]


def threads():
    inputs = [sample(992) for _ in range(4)]
    torch.cuda.synchronize()

    def work(x):
        with torch.cuda.stream(stream := torch.cuda.Stream()):
            total = x
            for _ in range(200):
                total = added(total, x)
        stream.synchronize()
        return total

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, inputs))


def mixed(x):
    return added(x.sin(), x).cos() * triton.cdiv(x.numel(), 500)


def torch_compile():
    return [torch.compile(mixed, fullgraph=True)(sample(992))]


WORKLOADS = (
    printf_fifo,
    pytorch_sparse_products,
    pytorch_sparse_attention,
    specialisations,
    replaced_data_ptr,
    host_descriptors,
    scratch_and_scalars,
    autotuning,
    clusters,
    clusters_by_packed_metadata,
    compiled_kernels,
    host_memory_is_refused,
    sparse_memory_is_refused,
    graph_capture,
    threads,
    torch_compile,
)


def run_all(path):
    results = {}
    for workload in WORKLOADS:
        try:
            for _ in ("cold", "warm"):
                tlaunch.stats(reset=True)
                torch.manual_seed(0)
                values = [value.cpu() for value in workload()]
            results[workload.__name__] = {"values": values, **vars(tlaunch.stats())}
        except Exception:
            results[workload.__name__] = {"error": traceback.format_exc()}
    torch.save(results, path)


if __name__ == "__main__":
    if sys.argv[1] == "tlaunch":
        assert tlaunch.install()
    # CUDA works in a child only if installing has not touched it.
    child = multiprocessing.get_context("fork").Process(target=run_all, args=(sys.argv[2],))
    child.start()
    child.join()
    sys.exit(child.exitcode)
