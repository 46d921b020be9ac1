tlaunch_add_test(hip SOURCES double_test.cpp NEEDS hip_double)
