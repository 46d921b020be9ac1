add_subdirectory(proof)
