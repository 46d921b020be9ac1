"""A `Launcher`, `Utils` and `Driver` for each of triton-shared, triton-cpu and triton-ascend.

They follow those projects' protocols, but have not run inside them.
"""
