#include "backends/live/merge.h"

#include <algorithm>

namespace locklab {

void mergeRings(std::span<EventRing> rings, Time now, std::vector<Event>& events, Texts& texts) {
  std::vector<EventRing::Batch> heap;
  for (EventRing& ring : rings) {
    if (const EventRing::Batch batch = ring.cut(); batch.hasEventBy(now)) heap.push_back(batch);
  }
  const auto nextTime = [](const EventRing::Batch& batch) { return batch.front().at; };
  std::ranges::make_heap(heap, std::greater{}, nextTime);
  while (!heap.empty()) {
    std::ranges::pop_heap(heap, std::greater{}, nextTime);
    setTexts(events.emplace_back(heap.back().front()), heap.back().wording(), texts);
    heap.back().pop();
    if (heap.back().hasEventBy(now)) {
      std::ranges::push_heap(heap, std::greater{}, nextTime);
    } else {
      heap.pop_back();
    }
  }
}

}  // namespace locklab
