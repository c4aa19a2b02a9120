#pragma once

#include "app/terminal.h"
#include "backends/sim/simulate.h"
#include "ui/model/document.h"

namespace locklab {

/// Keeps a whole run, and stops one that is too long for that.
class Keeper final : public Terminal {
 public:
  void begin(const RunHeader& header) override { run = std::make_shared<ui::Document>(header); }
  void show(std::span<const Event> events, Time /*now*/) override {
    for (const Event& event : events) run->append(event);
  }
  bool readsTexts() const override { return true; }
  bool wantsStop() override { return (run && run->isFull()) || Terminal::wantsStop(); }

  std::shared_ptr<ui::Document> run;
};

/// Throws InputError.
inline std::shared_ptr<const ui::Document> simulateDocument(const Scenario& scenario) {
  Keeper keeper;
  simulate(scenario, keeper);
  return keeper.run;
}

}  // namespace locklab
