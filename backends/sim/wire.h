#pragma once

#include <deque>
#include <variant>

#include "backends/sim/clock.h"
#include "core/runtime/host.h"

namespace locklab::sim {

class Model;

struct Request {
  Ticket ticket;
  Call call;
};
struct Response {
  Response(Ticket given, Reply&& answer) : ticket(given), reply(std::move(answer)) {}

  Ticket ticket;
  Reply reply;
};
struct HangUp {};

/// What a server sends. `stamp` is how far the server had got, where the client cares.
struct Letter {
  template <class... Parts>
  explicit Letter(std::in_place_t, Parts&&... parts) : content(std::forward<Parts>(parts)...) {}

  std::variant<Response, Event, HangUp> content;
  std::int64_t stamp = 0;
};

/// One connection. Each way, things arrive in the order in which they were sent, even after
/// their sender has gone. Its model keeps it for the whole run.
class Wire {
 public:
  using Message = std::variant<Request, std::function<void()>, HangUp>;

  Wire(Model& model, Link link, std::uint64_t seed, std::function<void()> onArrival);

  const Link& link() const { return link_; }

  // The client's end.
  void send(Message&& message);
  /// The first that has arrived, or null. It stays until `dropLetter`.
  Letter* letter() { return lettersArrived_ > 0 ? &letters_.front() : nullptr; }
  void dropLetter();
  void cut();

  // The server's end.
  void answer(Ticket ticket, Reply&& reply) { post<Response>(ticket, std::move(reply)); }
  void notify(const Event& notice) { post<Event>(notice); }
  void hangUp();
  bool isOpen() const { return open_; }
  /// Later requests wait behind one that cannot be answered yet.
  void block() { blocked_ = true; }
  void unblock();

 private:
  Time nextArrival(Time& last);
  template <class Content, class... Parts>
  void post(Parts&&... parts) {
    if (!cut_)
      dispatch(letters_.emplace_back(std::in_place, std::in_place_type<Content>,
                                     std::forward<Parts>(parts)...));
  }
  void dispatch(Letter& letter);
  void arriveAtServer(std::uint64_t);
  void arriveAtClient(std::uint64_t);
  void serveArrived();
  void close();

  Model& model_;
  Link link_;
  std::uint64_t seed_;

  std::function<void()> onArrival_;
  // Seldom more than one each.
  std::vector<Message> messages_;
  std::vector<Letter> letters_;
  std::size_t messagesArrived_ = 0;
  std::size_t lettersArrived_ = 0;
  Time lastAtServer_{};
  Time lastAtClient_{};
  bool open_ = true;
  bool blocked_ = false;
  bool cut_ = false;
};

/// A simulated server.
class Model {
 public:
  /// A message takes `travel` each way.
  explicit Model(Clock& clock, DurationRange travel = {80us, 120us})
      : clock_(clock), travel_(travel) {}
  virtual ~Model() = default;

  virtual std::unique_ptr<Port> open(Link link, std::uint64_t seed, PortListener& listener) = 0;
  /// Drops every connection, and loses what a crash would lose.
  virtual void restart();

  Wire& accept(Link link, std::uint64_t seed, std::function<void()> onArrival) {
    return wires_.emplace_back(*this, link, seed, std::move(onArrival));
  }
  Clock& clock() const { return clock_; }

 protected:
  std::deque<Wire>& wires() { return wires_; }

 private:
  friend class Wire;
  virtual void serve(Wire& wire, const Request& request) = 0;
  /// The wire has closed.
  virtual void forget(Wire& wire) = 0;
  virtual std::int64_t stamp() const { return 0; }

  Clock& clock_;
  DurationRange travel_;
  std::deque<Wire> wires_;
};

}  // namespace locklab::sim
