#pragma once

#include <optional>

#include "core/runtime/port.h"

namespace locklab {

/// The children of the queue znode, as one listing gave them.
class ZkQueue {
 public:
  /// Throws SystemError if the queue itself is gone.
  explicit ZkQueue(Reply listed);

  std::optional<Name> placeOf(RequestId id) const;
  /// The place just ahead of this one.
  std::optional<Name> before(const Name& place) const;

 private:
  std::vector<Name> places_;
};

}  // namespace locklab
