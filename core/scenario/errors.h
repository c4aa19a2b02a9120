#pragma once

#include <stdexcept>

namespace locklab {

/// The user's file, flag or field is wrong. The text says where, and what was expected.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A server or the system failed. The text says what to do about it.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace locklab
