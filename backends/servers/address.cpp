#include "backends/servers/address.h"

#include <QStringList>
#include <QUrl>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {

namespace {

Address parseRedisUrl(const std::string& url) {
  constexpr int usualPort = 6379;
  const QUrl parsed{QString::fromStdString(url).trimmed(), QUrl::StrictMode};
  // The address is not echoed, since it may hold a password.
  if (!parsed.isValid() || parsed.scheme() != "redis" || parsed.host().isEmpty() ||
      parsed.port() == 0) {
    throw InputError("--redis: expected redis://HOST[:PORT], such as redis://127.0.0.1:6379.");
  }
  if (!parsed.userInfo().isEmpty() || parsed.hasQuery() ||
      !QStringList{"", "/", "/0"}.contains(parsed.path())) {
    throw InputError(
        "--redis: expected redis://HOST[:PORT]. This version cannot log in or choose a database.");
  }
  return {parsed.host().toStdString(), parsed.port(usualPort)};
}

Address parseZooKeeperAddress(const std::string& address) {
  const QString text = QString::fromStdString(address).trimmed();
  QStringList hosts = text.section('/', 0, 0).split(',');
  const QString chroot = text.section('/', 1, -1, QString::SectionIncludeLeadingSep);
  bool valid = !chroot.contains("//") && (chroot.size() < 2 || !chroot.endsWith('/'));
  for (QString& host : hosts) {
    host = host.trimmed();
    const QUrl parsed{"//" + host, QUrl::StrictMode};
    valid = valid && !parsed.host().isEmpty() && parsed.port() > 0 && parsed.userInfo().isEmpty();
  }
  if (!valid) {
    throw InputError(
        "--zookeeper: expected HOST:PORT[,…][/chroot], such as 127.0.0.1:2181, found " +
        inQuotes(address) + ".");
  }
  return {(hosts.join(',') + chroot).toStdString()};
}

Address parseMySqlUrl(const std::string& url) {
  constexpr int usualPort = 3306;
  const QUrl parsed{QString::fromStdString(url).trimmed(), QUrl::StrictMode};
  const QString database = parsed.path().mid(1);
  if (!parsed.isValid() || parsed.scheme() != "mysql" || parsed.host().isEmpty() ||
      parsed.port() == 0 || parsed.hasQuery() || database.isEmpty() || database.contains('/')) {
    throw InputError("--mysql: expected mysql://[USER[:PASSWORD]@]HOST[:PORT]/DATABASE.");
  }
  return {parsed.host().toStdString(), parsed.port(usualPort), parsed.userName().toStdString(),
          parsed.password().toStdString(), database.toStdString()};
}

}  // namespace

Address parseAddress(Server server, const std::string& text) {
  if (server == Server::MySql) return parseMySqlUrl(text);
  return server == Server::Redis ? parseRedisUrl(text) : parseZooKeeperAddress(text);
}

}  // namespace locklab
