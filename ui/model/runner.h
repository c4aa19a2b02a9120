#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/history/event.h"
#include "core/history/run_header.h"
#include "core/scenario/address.h"
#include "core/study/audit.h"

namespace locklab::ui {

class Document;

/// Plays runs somewhere else, one at a time. No method blocks.
class Runner {
 public:
  struct Order {
    Scenario scenario;
    /// Where to record the run, if anywhere.
    std::string recordingPath{};
    /// A user is at hand, so the run has no default time limit and stays open when it is stuck.
    bool interactive = true;
    bool simulated = false;
    /// For a fork: clicks with their times, in order. The run hurries to the last of them.
    std::vector<Fault> clicks{};
  };

  /// What has happened since the last `takeNews`.
  struct News {
    /// Comes once, when the servers are ready.
    std::optional<RunHeader> header;
    std::vector<Event> events;
    Time now{};
    /// The run is over and cleared up, so another may start.
    bool ended = false;
    Duration wall{};
    std::string error;
  };

  virtual ~Runner() = default;

  virtual void start(const Order& order) = 0;
  virtual void stop() = 0;
  virtual void click(const Fault& fault) = 0;
  virtual News takeNews() = 0;
  /// An interactive simulated run goes only as far as it has been let.
  virtual void letRunTo(Time time) = 0;

  /// The user's own servers, for the runs that begin from now on.
  virtual NamedServers servers() = 0;
  virtual void setServers(const NamedServers& servers) = 0;
  /// Throws InputError.
  virtual Address readAddress(Server server, const std::string& text) const = 0;
  /// With no password.
  virtual std::string textOf(Server server, const Address& address) const = 0;

  // Unlike the rest, these block. They call `onProgress` meanwhile, which cancels by throwing.
  /// With no address, it tries a private server. Returns what the server is. Throws SystemError.
  virtual std::string tryServer(Server server, const std::optional<Address>& address,
                                const std::function<void(double)>& onProgress) = 0;
  /// It plays on the caller's thread, with private servers of its own for as long as it lives.
  virtual Player player(bool simulated) = 0;
  /// Throws InputError and SystemError.
  virtual std::vector<AuditRow> audit(const Scenario& lock, bool simulated,
                                      const std::function<void(double)>& onProgress) = 0;
  /// To its end. Throws InputError.
  virtual std::shared_ptr<const Document> simulateWhole(const Scenario& scenario) = 0;
  /// Throws InputError.
  virtual Exploration explore(const Search& search,
                              const std::function<void(double)>& onProgress) = 0;
  Searcher searcher() { return std::bind_front(&Runner::explore, this); }
  /// The moves that a person can make after the search's opening. Throws InputError.
  virtual std::vector<Move> choicesAfter(const Search& search) = 0;
};

}  // namespace locklab::ui
