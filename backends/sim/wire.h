#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "backends/models/outbox.h"
#include "core/runtime/port.h"

namespace locklab::sim {

class Model;

struct Request {
  // NOLINTNEXTLINE(modernize-pass-by-value): it is always a copy, so a move is one step more.
  Request(Ticket given, const Command& sent) : ticket(given), command(sent) {}

  Ticket ticket;
  Command command;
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

  std::variant<Response, Notice, HangUp> content;
  std::int64_t stamp = 0;
};

/// One connection. Each way, things arrive in the order in which they were sent, even after
/// their sender has gone. Its model keeps it for the whole run.
class Wire {
 public:
  Wire(Model& model, ClientId id, std::uint64_t seed, std::function<void()> onArrival);

  ClientId id() const { return id_; }

  // The client's end.
  void send(Ticket ticket, const Command& command) { post<Request>(ticket, command); }
  /// For what a client says to keep its session.
  void send(std::function<void()> onServer) { post<std::function<void()>>(std::move(onServer)); }
  /// The first that has arrived, or null. It stays until `dropLetter`.
  Letter* letter() { return lettersArrived_ > 0 ? &letters_.front() : nullptr; }
  void dropLetter();
  void cut();

  // The server's end.
  void answer(Ticket ticket, Reply&& reply);
  void notify(Notice&& notice) { sendBack<Notice>(std::move(notice)); }
  void hangUp();

 private:
  Time nextArrival(Time& last);
  template <class Content, class... Parts>
  void post(Parts&&... parts) {
    messages_.emplace_back(std::in_place_type<Content>, std::forward<Parts>(parts)...);
    dispatchMessage();
  }
  template <class Content, class... Parts>
  void sendBack(Parts&&... parts) {
    if (!cut_)
      dispatch(letters_.emplace_back(std::in_place, std::in_place_type<Content>,
                                     std::forward<Parts>(parts)...));
  }
  void dispatchMessage();
  void dispatch(Letter& letter);
  void arriveAtServer(std::uint64_t);
  void arriveAtClient(std::uint64_t);
  void serveArrived();

  Model& model_;
  ClientId id_;
  std::uint64_t seed_;
  std::function<void()> onArrival_;
  // Seldom more than one each.
  std::vector<std::variant<Request, std::function<void()>, HangUp>> messages_;
  std::vector<Letter> letters_;
  std::size_t messagesArrived_ = 0;
  std::size_t lettersArrived_ = 0;
  Time lastAtServer_{};
  Time lastAtClient_{};
  bool open_ = true;
  /// Later requests wait behind one that has not been answered.
  bool blocked_ = false;
  bool cut_ = false;
};

}  // namespace locklab::sim
