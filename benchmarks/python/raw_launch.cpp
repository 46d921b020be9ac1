// The floor for launch.py: the driver's own call, in a loop that Python enters once.
#include "../support/launch_config.hpp"

extern "C" int raw_launches(bench::launch_with_config* launch, void* function, unsigned threads,
                            void** parameters, int count) {
  const bench::launch_config config{.block = {threads, 1, 1}};
  int status = 0;
  for (; count != 0; --count) {
    status |= launch(&config, function, parameters, nullptr);
  }
  return status;
}
