#pragma once

#include <list>

#include "core/history/run_header.h"
#include "core/runtime/connection.h"

namespace locklab {

/// One life of a worker's connections, and what faults do to them.
///
/// The stock has a connection of its own, as if it were another service: a holder that has lost
/// its session can still write.
class Links {
 public:
  Links(WorkerId id, const RunHeader& run, Host& host, Scheduler& scheduler,
        Connection::NoticeHandler onNotice);

  /// Opens the connections that every request needs.
  Task<> connect();
  /// Makes a round trip on each connection that can bring a notification. False if one was lost.
  Task<bool> roundTrip();
  /// The one that there is, or else a new one.
  Connection& open(Server server, Link::Use use);

  void pause(bool paused);
  void cutFrom(ServerSet servers);
  void dropAll();
  void close();
  /// Gives up the connections that are cut off, for a worker that is dying.
  std::list<Connection> abandonCut();

  /// What the server granted, which decides when the client gives up on a silent connection.
  void setSessionTimeout(Duration timeout) { sessionTimeout_ = timeout; }

 private:
  Task<> timeOut(Connection& connection, std::uint64_t partition);

  WorkerId id_;
  const RunHeader& run_;
  Host& host_;
  Scheduler& scheduler_;
  Connection::NoticeHandler onNotice_;
  ServerSet cutFrom_{};
  std::uint64_t partitions_ = 0;
  Duration sessionTimeout_;
  std::list<Connection> connections_;
};

}  // namespace locklab
