// A second translation unit with the same headers. Without exceptions, the two must still link and agree.
#include <tlaunch/hip.hpp>

#include "delete.hpp"
#include "softmax.hpp"

tlaunch::status launch_from_another_unit(float* out, const float* x, int n_cols) {
  const auto softmax = kernels::softmax<tlaunch::hip::backend>::try_create();
  return softmax ? softmax->try_launch({.grid = {1}}, out, x, n_cols) : softmax.error();
}
