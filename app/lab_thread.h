#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "backends/servers/address.h"
#include "core/run/audience.h"
#include "ui/model/runner.h"

namespace locklab {

/// Plays the window's runs on a thread of its own, which keeps the private servers between them.
class LabThread final : public ui::Runner, Audience {
 public:
  explicit LabThread(NamedServers named);
  /// Stops the run and the servers, and waits for that.
  ~LabThread() override;

  void start(const Order& order) override;
  void stop() override;
  void click(const Fault& fault) override;
  News takeNews() override;
  void letRunTo(Time time) override;
  std::shared_ptr<const ui::Document> simulateWhole(const Scenario& scenario) override;
  std::vector<Move> choicesAfter(const Search& search) override;
  Player player(bool simulated) override;
  std::vector<AuditRow> audit(const Scenario& lock, bool simulated,
                              const std::function<void(double)>& onProgress) override;
  NamedServers servers() override;
  void setServers(const NamedServers& servers) override;
  Address readAddress(Server server, const std::string& text) const override {
    return parseAddress(server, text, productName(server));
  }
  std::string textOf(Server server, const Address& address) const override {
    return textWithoutPassword(server, address);
  }
  std::string tryServer(Server server, const std::optional<Address>& address,
                        const std::function<void(double)>& onProgress) override;
  Exploration explore(const Search& search, const std::function<void(double)>& onProgress) override;

 private:
  void serve(const std::stop_token& quit);

  void begin(const RunHeader& header) override;
  void show(std::span<const Event> events, Time now) override;
  bool wantsStop() override { return stopWanted_; }
  bool canClick() const override { return interactive_; }
  std::vector<Fault> takeClicks(Time now) override;
  Time nextClickAt() override;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  NamedServers named_;
  std::optional<Order> next_;
  bool interactive_ = true;
  bool paced_ = false;
  Time horizon_{};
  std::vector<Fault> clicks_;
  News news_;
  std::atomic<bool> stopWanted_ = false;
  std::jthread thread_;
};

}  // namespace locklab
