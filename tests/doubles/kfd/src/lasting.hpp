#pragma once

namespace kfd {

/// The one object of a class. It is never destroyed, since the runtime calls the driver while the process
/// exits.
template <class T>
T& the() {
  static T* const instance = new T;
  return *instance;
}

}  // namespace kfd
