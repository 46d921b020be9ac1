"""A `Launcher`, `Utils` and `Driver` for each of triton-shared, triton-cpu and triton-ascend.

They follow those projects' protocols. Only triton-ascend's have run inside their project, on a test double.
"""
