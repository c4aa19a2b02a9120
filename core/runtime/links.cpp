#include "core/runtime/links.h"

namespace locklab {

using Use = Link::Use;

Links::Links(WorkerId id, const RunHeader& run, Host& host, Scheduler& scheduler,
             Connection::NoticeHandler onNotice)
    : id_(id),
      run_(run),
      host_(host),
      scheduler_(scheduler),
      onNotice_(std::move(onNotice)),
      sessionTimeout_(run.scenario.session) {}

Connection& Links::open(Server server, Use use) {
  for (Connection& connection : connections_) {
    if (connection.link().server == server && connection.link().use == use) return connection;
  }
  Connection& made = connections_.emplace_back(host_, scheduler_, Link{server, use, id_},
                                               use == Use::Stock ? nullptr : onNotice_);
  made.cut(use != Use::Process && contains(cutFrom_, server));
  return made;
}

Task<> Links::connect() {
  if (run_.lock.rule != OwnerRule::RowLock)
    co_await open(run_.scenario.store, Use::Stock).retryUntilAnswered(Ping{});
  if (run_.lock.isDriven()) co_return;
  for (const Server server : run_.lock.servers())
    co_await open(server, Use::Lock).retryUntilAnswered(Ping{});
}

Task<bool> Links::roundTrip() {
  for (Connection& connection : connections_) {
    if (connection.link().use == Use::Stock) continue;
    const Reply reply = co_await connection.exchange(Ping{});
    // Nothing more can come over an expired session.
    if (!reply.answered() && reply.status != Status::SessionExpired) co_return false;
  }
  co_return true;
}

void Links::pause(bool paused) {
  for (Connection& connection : connections_) connection.pause(paused);
}

void Links::cutFrom(ServerSet servers) {
  const bool hadZooKeeper = !contains(cutFrom_, Server::ZooKeeper);
  cutFrom_ = servers;
  const bool losesZooKeeper = hadZooKeeper && contains(servers, Server::ZooKeeper);
  if (losesZooKeeper) ++partitions_;
  for (Connection& connection : connections_) {
    const Link& link = connection.link();
    if (link.use != Use::Process) connection.cut(contains(servers, link.server));
    if (losesZooKeeper && link.server == Server::ZooKeeper)
      scheduler_.spawn(timeOut(connection, partitions_));
  }
}

// ZooKeeper's client gives up after two thirds of its session timeout in silence, and tries anew.
Task<> Links::timeOut(Connection& connection, std::uint64_t partition) {
  for (;;) {
    co_await scheduler_.sleep(sessionTimeout_ * 2 / 3);
    if (!connection.isCut() || partition != partitions_) co_return;
    connection.drop();
  }
}

void Links::dropAll() {
  for (Connection& connection : connections_) {
    if (connection.link().use != Use::Process) connection.drop();
  }
}

std::list<Connection> Links::abandonCut() {
  std::list<Connection> cut;
  for (auto next = connections_.begin(); next != connections_.end();) {
    const auto connection = next++;
    if (!connection->isCut()) continue;
    connection->abandon();
    cut.splice(cut.end(), connections_, connection);
  }
  return cut;
}

void Links::close() {
  for (Connection& connection : connections_) connection.port().close();
}

}  // namespace locklab
