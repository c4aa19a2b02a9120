#pragma once

#include <QMap>
#include <QStringList>

#include <list>

#include "backends/live/live_engine.h"
#include "backends/sim/sim_engine.h"
#include "core/history/names.h"
#include "core/run/run.h"
#include "core/run/run_names.h"
#include "core/runtime/connection.h"

namespace locklab::test {

/// Three clients and the lab's own two, on a real server or its model, with no workers.
class Rig {
  RunHeader header_;

 public:
  static constexpr int lab = 0;
  static constexpr int clients = 3;
  static constexpr int stock = clients + 1;
  /// Client 1's connection for its subscriptions.
  static constexpr int subscriber = stock + 1;

  /// The server is that of the recipe's lock, and holds the stock too.
  Rig(bool simulated, const char* recipe, Server server)
      : header_(headerFor({.recipe = recipe, .store = server, .session = 10s}, "", newRunId())),
        prefix(prefixOn(server, header_.runId)),
        engine_(simulated ? std::make_unique<sim::SimEngine>(header_) : makeLive(header_)) {
    for (int id = lab; id <= clients; ++id) {
      const Link link{server, Link::Use::Lock, static_cast<WorkerId>(id)};
      connections_.emplace_back(engine_->host(), scheduler_, link,
                                [this, id](const Notice& notice) { hear(id, notice); });
    }
    connections_.emplace_back(engine_->host(), scheduler_, Link{server, Link::Use::Stock});
    if (server == Server::Redis)
      connections_.emplace_back(engine_->host(), scheduler_,
                                Link{server, Link::Use::Channel, WorkerId{1}},
                                [this](const Notice& notice) { hear(1, notice); });
    finish(createNames(header_, connectionOf(stock), false));
    finish(createNames(header_, connectionOf(lab), false));
    flush();
  }

  ~Rig() {
    scheduler_.clear();
    for (Connection& connection : connections_) connection.port().close();
  }

  /// Sends the command, and returns where its reply will be.
  const std::optional<Reply>& send(int id, const Command& command) {
    std::optional<Reply>& reply = replies_.emplace_back();
    scheduler_.spawn(exchange(connectionOf(id), command, reply));
    return reply;
  }
  Reply await(const std::optional<Reply>& reply) {
    waitUntil([&] { return reply.has_value(); });
    return reply.value();
  }
  Reply ask(int id, const Command& command) { return await(send(id, command)); }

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

  /// The items that the server has said are there, with their content, version and kind of lease.
  const QMap<QString, QString>& account() {
    std::vector<Event> events;
    engine_->wait(1ms);
    engine_->deliver(events);
    for (const Event& event : events) {
      const QString name = std::string{(*header_.texts)[event.name]}.c_str();
      account_[name] = QString{"%1 %2 %3"}
                           .arg(event.version)
                           .arg(event.detail)
                           .arg(std::string{(*header_.texts)[event.content]}.c_str());
      if (event.kind == Kind::DataRemoved) account_.remove(name);
    }
    return account_;
  }

  /// Of the run's names.
  const std::string prefix;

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
  Task<> exchange(Connection& connection, Command command, std::optional<Reply>& reply) {
    // Unlike `exchange`, this leaves an error as the reply.
    const Ticket ticket = scheduler_.newTicket();
    Reply received;
    co_await connection.send(ticket, command, Time::max(), received);
    connection.receive(ticket, {});
    reply = std::move(received);
  }
  static Task<> ping(Connection& connection) { co_await connection.retryUntilAnswered(Ping{}); }

  void finish(Task<> task) {
    scheduler_.spawn(std::move(task));
    waitUntil([&] { return scheduler_.isIdle(); });
  }

  void waitUntil(const std::function<bool()>& isDone) {
    for (const Time end = engine_->host().now() + 20s; !isDone(); engine_->wait(1ms)) {
      if (engine_->host().now() > end) qFatal("the server did not answer");
    }
  }

  void hear(int id, const Notice& notice) {
    if (notice.type == Notice::Type::SessionLost || notice.type == Notice::Type::SubscriptionLost)
      notices_ << QString{"%1: lost"}.arg(id);
    if (notice.type != Notice::Type::WatchFired) return;
    constexpr std::array causes{"deleted", "changed", "created", "has other children", "says "};
    notices_ << QString{"%1: %2 %3%4"}.arg(id).arg(notice.name.substr(prefix.size()).c_str(),
                                                   causes.at(std::to_underlying(notice.cause)),
                                                   notice.message.c_str());
  }

  // Only each client's own notices have an order.
  QStringList takeNotices() {
    QStringList byClient;
    for (int id = lab; id <= clients; ++id) byClient << notices_.filter(QString{"%1: "}.arg(id));
    notices_.clear();
    return byClient;
  }

  std::unique_ptr<Engine> engine_;
  Scheduler scheduler_{engine_->host()};
  std::list<Connection> connections_;
  std::list<std::optional<Reply>> replies_;
  QStringList notices_;
  QMap<QString, QString> account_;
};

}  // namespace locklab::test
