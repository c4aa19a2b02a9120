#pragma once

#include <vector>

namespace locklab {

/// Like `push_back`, but leaves a tenth of the room unused on average, rather than a third. It is
/// for the indexes of a history, of which there are thousands.
template <class Element>
void pushTightly(std::vector<Element>& list, const std::type_identity_t<Element>& element) {
  if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 4 + 4);
  list.push_back(element);
}

}  // namespace locklab
