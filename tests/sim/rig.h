#pragma once

#include <QStringList>

#include <list>

#include "backends/live/live_engine.h"
#include "backends/sim/sim_engine.h"
#include "core/run/run.h"
#include "core/run/run_names.h"
#include "core/runtime/connection.h"

namespace locklab::test {

/// Three clients and the lab's own two, on a real server or its model, with no workers.
class Rig {
 public:
  static constexpr int lab = 0;
  static constexpr int clients = 3;
  static constexpr int stock = clients + 1;

  /// The server is that of the recipe's lock, and holds the stock too.
  Rig(bool simulated, const char* recipe, Server server)
      : header_(headerFor({.recipe = recipe, .store = server, .session = 10s}, "", newRunId())),
        engine_(simulated ? std::make_unique<sim::SimEngine>(header_) : makeLive(header_)) {
    for (int id = lab; id <= clients; ++id) {
      const Link link{server, Link::Use::Lock, static_cast<WorkerId>(id)};
      connections_.emplace_back(engine_->host(), scheduler_, link,
                                [this, id](const Event& notice) { hear(id, notice); });
    }
    connections_.emplace_back(engine_->host(), scheduler_, Link{server, Link::Use::Stock});
    finish(createNames(header_, connectionOf(stock), false));
    finish(createNames(header_, connectionOf(lab), false));
    flush();
  }

  ~Rig() {
    scheduler_.clear();
    for (Connection& connection : connections_) connection.port().close();
  }

  /// Sends the call, and returns where its reply will be.
  const std::optional<Reply>& send(int id, const Call& call) {
    std::optional<Reply>& reply = replies_.emplace_back();
    scheduler_.spawn(exchange(connectionOf(id), call, reply));
    return reply;
  }
  Reply await(const std::optional<Reply>& reply) {
    waitUntil([&] { return reply.has_value(); });
    return reply.value();
  }
  Reply ask(int id, const Call& call) { return await(send(id, call)); }

  void pass(Duration duration) {
    const Time end = engine_->host().now() + duration;
    waitUntil([&] { return engine_->host().now() >= end; });
  }

  QStringList awaitNotices(int count) {
    waitUntil([&] { return notices_.size() >= count; });
    return takeNotices();
  }
  /// All that has been sent to the clients so far, which a ping brings in ahead of its answer.
  QStringList flush() {
    for (int id = 1; id <= clients; ++id) finish(ping(connectionOf(id)));
    return takeNotices();
  }

  Connection& connectionOf(int id) { return *std::next(connections_.begin(), id); }

 private:
  static std::string newRunId() {
    static int runs = 0;
    return "rig" + std::to_string(++runs);
  }
  static std::unique_ptr<Engine> makeLive(const RunHeader& header) {
    static Servers servers{{}};
    return std::make_unique<LiveEngine>(
        header, servers.provide(header.scenario, header.lock, false, [] { return false; }), servers,
        "");
  }
  static Task<> exchange(Connection& connection, Call call, std::optional<Reply>& reply) {
    reply = co_await connection.exchange(call);
  }
  static Task<> ping(Connection& connection) { co_await connection.insist({}); }

  void finish(Task<> task) {
    scheduler_.spawn(std::move(task));
    waitUntil([&] { return scheduler_.isIdle(); });
  }

  void waitUntil(const std::function<bool()>& isDone) {
    for (const Time end = engine_->host().now() + 20s; !isDone(); engine_->wait(1ms)) {
      if (engine_->host().now() > end) qFatal("the server did not answer");
    }
  }

  void hear(int id, const Event& notice) {
    if (notice.kind == Kind::SessionLost) notices_ << QString{"%1: lost"}.arg(id);
    if (notice.kind != Kind::WatchFired) return;
    constexpr std::array causes{"deleted", "changed", "created"};
    notices_ << QString{"%1: %2 %3"}.arg(id).arg(shortName(notice.name()).c_str(),
                                                 causes.at(notice.detail));
  }

  // Only each client's own notices have an order.
  QStringList takeNotices() {
    QStringList byClient;
    for (int id = lab; id <= clients; ++id) byClient << notices_.filter(QString{"%1: "}.arg(id));
    notices_.clear();
    return byClient;
  }

  RunHeader header_;
  std::unique_ptr<Engine> engine_;
  Scheduler scheduler_{engine_->host()};
  std::list<Connection> connections_;
  std::list<std::optional<Reply>> replies_;
  QStringList notices_;
};

}  // namespace locklab::test
