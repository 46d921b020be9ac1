// For the doubles as DLLs: Windows has no fork.
#pragma once

#include_next <pthread.h>

#undef pthread_atfork
#define pthread_atfork(...) 0
