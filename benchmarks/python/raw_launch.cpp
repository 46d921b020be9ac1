// The floor for launch.py: the driver's own call, in a loop that Python enters once.
using launch_function = int (*)(void* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                                unsigned shared_bytes, void* stream, void** parameters, void** extra);

extern "C" int raw_launches(launch_function launch, void* function, unsigned threads, void** parameters,
                            int count) {
  int status = 0;
  for (; count != 0; --count) {
    status |= launch(function, 1, 1, 1, threads, 1, 1, 0, nullptr, parameters, nullptr);
  }
  return status;
}
