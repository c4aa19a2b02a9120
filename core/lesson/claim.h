#pragma once

#include <string>

namespace locklab {

struct Report;

/// Something that a run's report must say, such as "oversold > 0" or "workers.2.grants == 0".
class Claim {
 public:
  /// `workers` is how many the run has. Throws InputError, with no place in its text.
  Claim(std::string_view text, int workers);

  bool holdsIn(const Report& report) const;
  const std::string& key() const { return key_; }
  std::string valueIn(const Report& report) const;
  std::string text() const { return key_ + ' ' + comparison_ + ' ' + value_; }

 private:
  std::string key_;
  std::string comparison_;
  std::string value_;
};

}  // namespace locklab
