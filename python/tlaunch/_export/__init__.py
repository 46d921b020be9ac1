"""Exports kernels and functions. `tlaunch.load` reads from here too, so this imports nothing itself."""
