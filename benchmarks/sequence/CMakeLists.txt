tlaunch_add_benchmark(sequence sequence.cpp)
