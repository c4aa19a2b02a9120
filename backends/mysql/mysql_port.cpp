#include "backends/mysql/mysql_port.h"

#include <errmsg.h>
#include <mysql.h>
#include <mysqld_error.h>
#include <sys/socket.h>

#include <mutex>
#include <utility>

#include "backends/loop/mailbox.h"

namespace locklab {
namespace {

using Ready = SocketWatch::Ready;

// MySQL 8 leaves this on a connection as it closes it for being idle. MariaDB's headers lack it.
constexpr unsigned idleDisconnect = 4031;
// MySQL 8's own numbers for a statement's time limit, and for a deadlock of GET_LOCK calls.
constexpr unsigned queryTimeout = 3024;
constexpr unsigned userLockDeadlock = 3058;

// A server's own defaults could leave sales uncommitted, or end a wait for a lock with an error.
// MariaDB and MySQL each skip the other's comment.
constexpr auto sessionSettings =
    "SET SESSION completion_type = 0, sql_safe_updates = 0, sql_select_limit = 1000000, sql_mode = "
    "'STRICT_ALL_TABLES' "
    "/*M!100101 , max_statement_time = 0 */ /*!50708 , max_execution_time = 0 */";

bool endsConnection(unsigned error) {
  return (error >= CR_MIN_ERROR && error <= CR_MAX_ERROR) || error == ER_CONNECTION_KILLED ||
         error == ER_QUERY_INTERRUPTED || error == ER_SERVER_SHUTDOWN ||
         error == ER_CON_COUNT_ERROR;
}

bool deniesAccess(unsigned error) {
  return error == ER_ACCESS_DENIED_ERROR || error == ER_ACCESS_DENIED_NO_PASSWORD_ERROR ||
         error == ER_DBACCESS_DENIED_ERROR || error == ER_TABLEACCESS_DENIED_ERROR;
}

class MySqlPort final : public Port {
 public:
  MySqlPort(EventLoop& loop, PortSettings settings, PortListener& listener)
      : settings_(std::move(settings)),
        mailbox_(loop, listener),
        watch_(loop, [this](Ready what) { serve(what); }) {
    static std::once_flag initialised;
    std::call_once(initialised, [] { mysql_library_init(0, nullptr, nullptr); });
  }

  ~MySqlPort() override { disconnect(true); }

  void send(Ticket ticket, const Command& command) override {
    if (broken_) {
      mailbox_.put(ticket, {Status::SessionExpired});
    } else {
      waiting_.emplace_back(ticket, textOf(command));
      if (stage_ == Stage::Idle) advance(startNext());
    }
    mailbox_.deliverSoon();
  }

  void freeze(bool frozen) override {
    frozen_ = frozen;
    awaitSocket();
  }

  void drop() override { fail("the connection dropped"); }
  void renewSession() override { broken_ = false; }
  void close() override { disconnect(stage_ != Stage::Idle); }

 private:
  enum class Stage : std::uint8_t { Idle, Connecting, Querying, Storing };

  pool::String textOf(const Command& command) const {
    if (const auto* statement = std::get_if<SqlStatement>(&command)) return statement->text;
    const auto* ending = std::get_if<EndSession>(&command);
    return ending == nullptr
               ? "DO 0"
               : pool::String{"KILL " +
                              std::to_string(settings_.sessions[indexOf(ending->worker)].id)};
  }

  // These return what the library waits for, or 0 if the stage is done.

  int startNext() {
    stage_ = waiting_.empty() ? Stage::Idle : sql_ == nullptr ? Stage::Connecting : Stage::Querying;
    if (stage_ == Stage::Idle) return 0;
    if (stage_ == Stage::Connecting) return startConnecting();
    const pool::String& statement = waiting_.front().second;
    return mysql_real_query_start(&failed_, sql_, statement.data(), statement.size());
  }

  int startConnecting() {
    sql_ = mysql_init(nullptr);
    if (sql_ == nullptr) throw std::bad_alloc{};
    const unsigned off = 0;
    mysql_options(sql_, MYSQL_OPT_NONBLOCK, nullptr);
    // Or a server could ask for any of the user's files.
    mysql_options(sql_, MYSQL_OPT_LOCAL_INFILE, &off);
    // From version 3.4 the client refuses a server with no TLS, unless it is told not to verify.
    const my_bool verifies = 0;
    mysql_options(sql_, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
    for (const char* statement :
         {sessionSettings, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ WRITE",
          settings_.inTransactions ? "SET autocommit = 0" : "SET autocommit = 1"})
      mysql_options(sql_, MYSQL_INIT_COMMAND, statement);
    const Address& to = settings_.address();
    const bool bySocket = to.port == 0;
    const unsigned protocol = bySocket ? MYSQL_PROTOCOL_SOCKET : MYSQL_PROTOCOL_TCP;
    mysql_options(sql_, MYSQL_OPT_PROTOCOL, &protocol);
    return mysql_real_connect_start(&connected_, sql_, bySocket ? nullptr : to.host.c_str(),
                                    to.user.c_str(), to.password.c_str(), to.database.c_str(),
                                    to.port, bySocket ? to.host.c_str() : nullptr,
                                    CLIENT_FOUND_ROWS);
  }

  int goOn(int ready) {
    switch (stage_) {
      case Stage::Connecting: return mysql_real_connect_cont(&connected_, sql_, ready);
      case Stage::Querying: return mysql_real_query_cont(&failed_, sql_, ready);
      case Stage::Storing: return mysql_store_result_cont(&rows_, sql_, ready);
      case Stage::Idle: break;
    }
    return 0;
  }

  int finishStage() {
    if (const unsigned error = mysql_errno(sql_); error != 0) {
      answerError(error);
    } else if (stage_ == Stage::Connecting) {
      if (settings_.owner != WorkerId::None)
        settings_.sessions[indexOf(settings_.owner)].id =
            static_cast<std::int64_t>(mysql_thread_id(sql_));
    } else if (stage_ == Stage::Querying && mysql_field_count(sql_) > 0) {
      stage_ = Stage::Storing;
      return mysql_store_result_start(&rows_, sql_);
    } else {
      answer(replyTo(waiting_.front().second, takeResult()));
    }
    return startNext();
  }

  void advance(int waitsFor) {
    while (waitsFor == 0 && stage_ != Stage::Idle) waitsFor = finishStage();
    waitsFor_ = waitsFor;
    awaitSocket();
  }

  SqlAnswer takeResult() {
    SqlAnswer result{rows_ != nullptr, static_cast<std::int64_t>(mysql_affected_rows(sql_)),
                     static_cast<std::int64_t>(mysql_insert_id(sql_))};
    if (rows_ == nullptr) return result;
    while (char** row = mysql_fetch_row(rows_)) {
      for (const char* cell : std::span{row, mysql_num_fields(rows_)})
        result.cells.emplace_back(cell != nullptr ? cell : "");
    }
    mysql_free_result(std::exchange(rows_, nullptr));
    return result;
  }

  void answer(Reply reply) {
    mailbox_.put(waiting_.front().first, std::move(reply));
    waiting_.pop_front();
  }

  void answerError(unsigned error) {
    const std::string why = mysql_error(sql_);
    if (endsConnection(error)) return fail(why);
    // The server had closed the connection before the statement came.
    if (error == idleDisconnect) return fail(why, Status::SessionExpired);
    if (error == ER_LOCK_DEADLOCK || error == ER_LOCK_WAIT_TIMEOUT ||
        error == ER_STATEMENT_TIMEOUT || error == queryTimeout || error == userLockDeadlock)
      return answer(failure(Status::RolledBack, why));
    const bool refused = error == ER_DUP_ENTRY || error == ER_NO_SUCH_THREAD;
    answer(failure(refused ? Status::Refused : Status::Failed, why, deniesAccess(error)));
    if (stage_ == Stage::Connecting) disconnect(false);
  }

  void fail(const std::string& why, Status status = Status::ConnectionLost) {
    disconnect(true);
    broken_ = true;
    while (!waiting_.empty()) answer(failure(status, why));
  }

  void disconnect(bool crash) {
    watch_.forget();
    if (sql_ == nullptr) return;
    if (crash) shutdown(mysql_get_socket(sql_), SHUT_RDWR);
    // With its socket shut, what is under way fails at once and frees what it held.
    for (int waitsFor = waitsFor_; waitsFor != 0;) waitsFor = goOn(waitsFor);
    mysql_free_result(std::exchange(rows_, nullptr));
    mysql_close(std::exchange(sql_, nullptr));
    waitsFor_ = 0;
    stage_ = Stage::Idle;
  }

  void serve(Ready what) {
    const int ready = what == Ready::ToRead ? MYSQL_WAIT_READ : MYSQL_WAIT_WRITE;
    if (frozen_ || (waitsFor_ & ready) == 0) return;
    // While it connects, the library may go from one address's socket to the next.
    if (stage_ == Stage::Connecting) watch_.forget();
    waitsFor_ = 0;
    advance(goOn(ready));
    mailbox_.deliver();
  }

  void awaitSocket() {
    if (frozen_ || sql_ == nullptr) return;
    if ((waitsFor_ & MYSQL_WAIT_READ) != 0) watch_.await(mysql_get_socket(sql_), Ready::ToRead);
    if ((waitsFor_ & MYSQL_WAIT_WRITE) != 0) watch_.await(mysql_get_socket(sql_), Ready::ToWrite);
  }

  PortSettings settings_;
  Mailbox mailbox_;
  SocketWatch watch_;
  /// A connection runs one statement at a time: the first of these.
  std::deque<std::pair<Ticket, pool::String>> waiting_;
  Stage stage_ = Stage::Idle;
  int waitsFor_ = 0;
  bool broken_ = false;
  bool frozen_ = false;

  MYSQL* sql_ = nullptr;
  // Where the library leaves each stage's result.
  MYSQL* connected_ = nullptr;
  int failed_ = 0;
  MYSQL_RES* rows_ = nullptr;
};

}  // namespace

std::unique_ptr<Port> openMySql(EventLoop& loop, PortSettings settings, PortListener& listener) {
  return std::make_unique<MySqlPort>(loop, std::move(settings), listener);
}

}  // namespace locklab
