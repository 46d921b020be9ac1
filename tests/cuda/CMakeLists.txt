tlaunch_add_test(cuda UNITY NEEDS cuda_double SOURCES double.cpp)
