// The runtime's error codes, and how an entry point fails with one.
#pragma once

namespace hip_double {

enum status : int {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  invalid_configuration = 9,
  no_device = 100,
  invalid_device = 101,
  invalid_image = 200,
  no_binary_for_gpu = 209,
  invalid_handle = 400,
  illegal_state = 401,
  not_found = 500,
  not_ready = 600,
  illegal_address = 700,
  context_destroyed = 709,
  launch_failure = 719,
  cooperative_too_large = 720,
  not_supported = 801,
  capture_unsupported = 900,
  capture_invalidated = 901,
  capture_unmatched = 903,
  capture_unjoined = 904,
  capture_isolation = 905,
  capture_implicit = 906,
  captured_event = 907,
  capture_wrong_thread = 908,
};

/// Unwinds to the entry point, which returns the code.
struct refusal {
  int code;
};

inline void require(bool condition, int code = invalid_value) {
  if (!condition) {
    throw refusal{code};
  }
}

struct status_text {
  const char* name;
  const char* sentence;
};

inline status_text text_of(int code) {
  switch (code) {
    case success:
      return {"hipSuccess", "no error"};
    case invalid_value:
      return {"hipErrorInvalidValue", "invalid argument"};
    case out_of_memory:
      return {"hipErrorOutOfMemory", "out of memory"};
    case invalid_configuration:
      return {"hipErrorInvalidConfiguration", "invalid configuration"};
    case no_device:
      return {"hipErrorNoDevice", "no device is present"};
    case invalid_device:
      return {"hipErrorInvalidDevice", "invalid device ordinal"};
    case invalid_image:
      return {"hipErrorInvalidImage", "invalid kernel image"};
    case no_binary_for_gpu:
      return {"hipErrorNoBinaryForGpu", "no kernel image suits the device"};
    case invalid_handle:
      return {"hipErrorInvalidHandle", "invalid resource handle"};
    case illegal_state:
      return {"hipErrorIllegalState", "not possible in the present state"};
    case not_found:
      return {"hipErrorNotFound", "named symbol not found"};
    case not_ready:
      return {"hipErrorNotReady", "device not ready"};
    case illegal_address:
      return {"hipErrorIllegalAddress", "illegal memory access"};
    case context_destroyed:
      return {"hipErrorContextIsDestroyed", "context is destroyed"};
    case launch_failure:
      return {"hipErrorLaunchFailure", "unspecified launch failure"};
    case cooperative_too_large:
      return {"hipErrorCooperativeLaunchTooLarge", "too many blocks"};
    case not_supported:
      return {"hipErrorNotSupported", "operation not supported"};
    case capture_unsupported:
      return {"hipErrorStreamCaptureUnsupported", "not during capture"};
    case capture_invalidated:
      return {"hipErrorStreamCaptureInvalidated", "capture has failed"};
    case capture_unmatched:
      return {"hipErrorStreamCaptureUnmatched", "capture began elsewhere"};
    case capture_unjoined:
      return {"hipErrorStreamCaptureUnjoined", "capture has unjoined work"};
    case capture_isolation:
      return {"hipErrorStreamCaptureIsolation", "work outside the capture"};
    case capture_implicit:
      return {"hipErrorStreamCaptureImplicit", "would wait for a capture"};
    case captured_event:
      return {"hipErrorCapturedEvent", "the event was recorded in a capture"};
    case capture_wrong_thread:
      return {"hipErrorStreamCaptureWrongThread", "another thread's"};
    default:
      return {"hipErrorUnknown", "unknown error"};
  }
}

}  // namespace hip_double
