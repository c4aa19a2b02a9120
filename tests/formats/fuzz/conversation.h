#pragma once

#include <algorithm>

#include "core/protocol/command_text.h"
#include "core/wire/decoder.h"

namespace locklab::test {

/// Gives a decoder both directions of a connection, as a proxy would.
struct Conversation {
  explicit Conversation(Server kind)
      : server(kind),
        decoder(kind == Server::Redis
                    ? wire::decodeRedis({.password = "secret"}, WorkerId{3})
                    : wire::decodeZooKeeper({.user = "locklab", .password = "secret"})) {}

  /// The bytes come this many at a time.
  void send(std::string_view bytes, std::size_t step = SIZE_MAX) {
    for (; !bytes.empty(); bytes.remove_prefix(std::min(step, bytes.size()))) {
      fromClient += bytes.substr(0, step);
      for (wire::FromClient request; (request = decoder->readRequest(fromClient)).size > 0;) {
        if (request.call) log.emplace_back(text.of(*request.call, "/run/"));
        decoder->forward(std::string_view{fromClient}.substr(0, request.size),
                         Ticket{request.call ? ++calls : 0}, toServer);
        fromClient.erase(0, request.size);
      }
    }
  }

  void answer(std::string_view bytes, std::size_t step = SIZE_MAX) {
    for (; !bytes.empty(); bytes.remove_prefix(std::min(step, bytes.size()))) {
      fromServer += bytes.substr(0, step);
      for (wire::FromServer message; (message = decoder->readReply(fromServer)).size > 0;) {
        if (const Ticket ticket = message.ticket.value_or(Ticket{}); ticket != Ticket{})
          log.push_back(std::to_string(callNumberOf(ticket)) + ": " +=
                        text.of(message.reply, server, "/run/"));
        if (message.notice) notices.push_back(*message.notice);
        toClient += message.replacement.value_or(fromServer.substr(0, message.size));
        fromServer.erase(0, message.size);
      }
    }
  }

  Server server;
  std::unique_ptr<wire::Decoder> decoder;
  CommandText text;
  std::uint64_t calls = 0;
  std::string fromClient;
  std::string fromServer;
  std::string toServer;
  std::string toClient;
  /// Each call, and each reply with its call's number.
  std::vector<std::string> log;
  std::vector<Notice> notices;
};

}  // namespace locklab::test
