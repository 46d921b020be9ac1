"""Traces a Python function that launches Triton kernels into plain data, on PyTorch's fake tensors."""
