#pragma once

extern "C" {

void launch_everywhere();

/// From now on, each launch that this copy of tlaunch makes adds one.
void count_launches(int* count);
}
