#pragma once

#include <rapidcheck.h>

#include <QtGlobal>

namespace locklab::test {

/// Checks a RapidCheck property, with the same seed each time unless RC_PARAMS gives another.
template <class Property>
bool holds(Property property) {
  if (!qEnvironmentVariableIsSet("RC_PARAMS")) qputenv("RC_PARAMS", "seed=1 max_success=300");
  return rc::check(property);
}

}  // namespace locklab::test
