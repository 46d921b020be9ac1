#pragma once

#include "cpu/backend.hpp"
#include "cpu/entry.hpp"
#include "cpu/for_each_program.hpp"
#include "kernel.hpp"
#include "pack.hpp"
#include "sequence.hpp"

namespace tlaunch::inline v1::cpu {

using config = tlaunch::config<backend>;
using stream = executor;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

}  // namespace tlaunch::inline v1::cpu
