#include <fmt/core.h>

#include <QDataStream>
#include <QProcess>
#include <QTest>

#include "backends/system/child_process.h"
#include "backends/system/loopback.h"
#include "core/wire/resp.h"
#include "tests/formats/fuzz/conversation.h"
#include "tests/support/property.h"
#include "tests/support/registry.h"

using namespace locklab;
using namespace locklab::test;

namespace {

using Lines = std::vector<std::string>;

std::string resp(std::initializer_list<std::string_view> words) {
  return wire::respOf(words);
}

/// A ZooKeeper packet. A part is a text, a flag, or a number of its type's size.
template <class... Part>
std::string packet(const Part&... parts) {
  QByteArray body;
  QDataStream out{&body, QIODevice::WriteOnly};
  const auto put = [&]<class Type>(const Type& part) {
    if constexpr (std::is_arithmetic_v<Type>) {
      out << part;
    } else {
      out.writeBytes(part, static_cast<uint>(qstrlen(part)));
    }
  };
  (put(parts), ...);
  QByteArray whole;
  QDataStream{&whole, QIODevice::WriteOnly}.writeBytes(body.data(), static_cast<uint>(body.size()));
  return whole.toStdString();
}

}  // namespace

/// The proxy's decoders, and its door.
class WireTest : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase_data() {
    QTest::addColumn<std::size_t>("step");
    QTest::newRow("whole") << std::size_t{SIZE_MAX};
    QTest::newRow("byte by byte") << 1UZ;
  }

  void redisIsLoggedInAndSignedOutOfTheClientsSight() {
    QFETCH_GLOBAL(std::size_t, step);
    Conversation talk{Server::Redis};
    const std::string hello = resp({"hello", "3"});
    const std::string set = resp({"set", "k", "v", "NX"});
    talk.send(hello + set + "get k\r\n\r\n", step);
    QCOMPARE(talk.toServer, resp({"AUTH", "secret"}) + hello +
                                resp({"PUBLISH", "locklab:by", "3 1"}) + set + "get k\r\n\r\n");
    const std::string greeting = "%2\r\n$5\r\nproto\r\n:3\r\n$7\r\nmodules\r\n*0\r\n";
    const std::string rest = "_\r\n|1\r\n+a\r\n,0.5\r\n=5\r\ntxt:v\r\n";
    talk.answer("+OK\r\n" + greeting + ":0\r\n" + rest, step);
    QCOMPARE(talk.toClient, greeting + rest);
    QCOMPARE(talk.log, (Lines{"SET k v NX", "GET k", "1: nil", "2: txt:v"}));
  }

  void aTransactionsSignatureIsCutFromItsAnswer() {
    QFETCH_GLOBAL(std::size_t, step);
    Conversation talk{Server::Redis};
    talk.send(resp({"MULTI"}) + resp({"DEL", "k"}) + resp({"EXEC"}), step);
    talk.answer("+OK\r\n+OK\r\n+QUEUED\r\n+QUEUED\r\n*2\r\n:1\r\n:0\r\n", step);
    QCOMPARE(talk.toClient, "+OK\r\n+QUEUED\r\n*1\r\n:1\r\n");
    QCOMPARE(talk.log.back(), "3: [1]");
  }

  void messagesAreToldFromAnswersInBothVersions() {
    QFETCH_GLOBAL(std::size_t, step);
    for (const std::string mark : {"*", ">"}) {
      Conversation talk{Server::Redis};
      const auto push = [&](const std::string& type, const char* last) {
        return fmt::format("{}3\r\n+{}\r\n+a\r\n{}\r\n", mark, type, last);
      };
      talk.send(
          resp({"SUBSCRIBE", "a", "b"}) + resp({"UNSUBSCRIBE"}) + resp({"LRANGE", "k", "0", "2"}),
          step);
      const std::string answers = push("subscribe", ":1") + push("subscribe", ":2") +
                                  push("message", "+free") + push("unsubscribe", ":1") +
                                  push("unsubscribe", ":0") + "*3\r\n+message\r\n+x\r\n+y\r\n";
      talk.answer("+OK\r\n" + answers, step);
      QCOMPARE(talk.toClient, answers);
      QCOMPARE(talk.notices.size(), 1);
      QCOMPARE(talk.notices.front().message, "free");
      QCOMPARE(Lines(talk.log.begin() + 3, talk.log.end()),
               (Lines{"1: OK", "2: OK", "3: [message, x, y]"}));
    }
  }

  void zooKeepersCallsSessionsAndWatchesAreDecoded() {
    QFETCH_GLOBAL(std::size_t, step);
    constexpr qint64 zxid = 0;
    Conversation talk{Server::ZooKeeper};
    // This client leaves the last byte of its greeting out.
    const std::string hello = packet(0, zxid, 4000, qint64{0}, "");
    const std::string calls = packet(1, 15, "/run/q/n-", "me", 1, 31, "world", "anyone", 3) +
                              packet(-2, 11) + packet(2, 12, "/run/q", true) + packet(3, 999, 5);
    talk.send(hello + calls, step);
    QCOMPARE(talk.toServer, hello + packet(-4, 100, 0, "digest", "locklab:secret") + calls);
    const std::string greeting = packet(0, 3000, qint64{77}, "password", false);
    const std::string answers = packet(1, zxid, 0, "/run/q/n-01") + packet(-2, zxid, 0) +
                                packet(-1, zxid, 0, 2, 3, "/run/q/n-00") +
                                packet(2, zxid, 0, 1, "n-01") + packet(3, zxid, -6);
    talk.answer(greeting + packet(-4, zxid, 0) + answers, step);
    QCOMPARE(talk.toClient, greeting + answers);
    QCOMPARE(talk.log, (Lines{"create -e -s q/n- me", "ls -w q", "op999", "1: q/n-01",
                              "2: (1) [n-01]", "3: Error-6"}));
    QCOMPARE(talk.notices.size(), 3);
    QVERIFY(talk.notices[0].session == 77 && talk.notices[0].timeout == 3s);
    QVERIFY(talk.notices[2].cause == WatchCause::Deleted && talk.notices[2].name == "/run/q/n-00");
  }

  void whatIsTooLongIsForwardedAndNotKept() {
    const std::string large(3 * wire::longestMessage, 'x');
    for (const Server server : {Server::Redis, Server::ZooKeeper}) {
      Conversation talk{server};
      const std::string bytes =
          server == Server::Redis ? resp({"SET", "k", large}) : packet(large.c_str());
      talk.send(bytes, 1 << 20);
      QVERIFY(talk.toServer.ends_with(bytes) && talk.fromClient.empty() && talk.log.empty());
    }
  }

  void anyRequestsAreForwardedWhole() {
    QFETCH_GLOBAL(std::size_t, step);
    const auto piece = rc::gen::element<std::string>("*", "$", "-1", "1", "2", "\r\n", " ", "GET",
                                                     "k", std::string(3, '\0'), "\x08", "\xff");
    QVERIFY(holds([&] {
      std::string bytes;
      for (const std::string& part : *rc::gen::container<Lines>(piece)) bytes += part;
      Conversation talk{*rc::gen::element(Server::Redis, Server::ZooKeeper)};
      talk.send(bytes, step);
      talk.answer(bytes, step);
      std::string_view rest = bytes;
      for (const char byte : talk.toServer + talk.fromClient) {
        if (rest.starts_with(byte)) rest.remove_prefix(1);
      }
      RC_ASSERT(rest.empty());
    }));
  }

  void theProxyAcceptsOnlyThisUser() {
    const Descriptor listener = listenOnLoopback();
    const Descriptor own = connectToLoopback(portOf(listener));
    QVERIFY(acceptOwnUser(listener).number() >= 0);
    // An end that has been closed is nobody's.
    connectToLoopback(portOf(listener));
    QCOMPARE(acceptOwnUser(listener).number(), -1);
    // Only root can be somebody else.
    if (ownUserId() != 0) return;
    QProcess stranger;
    stranger.start(
        "setpriv",
        {"--reuid=65534", "bash", "-c",
         QString{"exec 3<>/dev/tcp/127.0.0.1/%1; echo in; cat <&3"}.arg(portOf(listener))});
    QVERIFY(stranger.waitForReadyRead());
    QCOMPARE(acceptOwnUser(listener).number(), -1);
    QVERIFY(stranger.waitForFinished());
  }
};

LOCKLAB_TEST(WireTest)
#include "wire_test.moc"
