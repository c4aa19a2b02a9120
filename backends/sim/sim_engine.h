#pragma once

#include <chrono>
#include <map>

#include "backends/sim/model.h"
#include "core/run/change_writer.h"
#include "core/run/engine.h"

namespace locklab::sim {

/// Workers, links and servers on one thread and one virtual clock.
class SimEngine final : public Engine, WorkerHost {
 public:
  explicit SimEngine(
      const RunHeader& header, bool wantsTexts = true,
      std::function<bool()> wantsStop = [] { return false; });
  ~SimEngine() override;

  Host& host() override { return *this; }
  Time startClock() override;
  void signal(const Signal& signal) override;
  void setExpiry(bool expiry) override { expiry_ = expiry; }
  bool hitServer(FaultKind kind, Server server) override;
  Duration wait(Duration longest) override;
  Time deliver(std::vector<Event>& events) override;
  void halt() override;
  Duration wallTime() const override { return std::chrono::steady_clock::now() - began_; }
  bool serversOutliveRun() const override { return false; }
  std::string describeOutage(Server server, const std::string& reason) const override;

 private:
  Time now() const override { return clock_.now(); }
  void at(Time time, Alarm alarm, std::uint64_t number) override { clock_.at(time, alarm, number); }
  std::unique_ptr<Port> connect(Link link, PortListener& listener) override;
  void record(const Event& event, const Wording& wording) override;
  Duration epoch() const override { return sim::epoch; }
  bool expiry() const override { return expiry_; }
  std::int32_t processId() const override { return 0; }

  Time sinceOrigin() const { return origin_ ? clock_.now() - *origin_ : Time{}; }
  Model& modelFor(const Link& link);
  std::unique_ptr<Model> make(const Link& link);

  const RunHeader& header_;
  std::function<bool()> wantsStop_;
  Clock clock_;
  ChangeWriter changes_{header_};
  /// By use, and by server or process.
  std::map<std::pair<Link::Use, std::size_t>, std::unique_ptr<Model>> models_;
  std::vector<WorkerMemory> memories_;
  std::deque<Worker> workers_;
  std::vector<Event> recorded_;
  std::optional<Time> origin_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  bool expiry_;
  bool halted_ = false;
};

}  // namespace locklab::sim
