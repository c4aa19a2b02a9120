#include "backends/servers/address.h"

#include <QRegularExpression>
#include <QUrl>

#include "core/scenario/errors.h"

namespace locklab {
namespace {

QString qs(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

bool asksForTls(const QString& text) {
  static const QRegularExpression tls{R"(^(rediss|\w+\+(ssl|tls)|ssl|tls)://|[?&][\w-]*(ssl|tls))",
                                      QRegularExpression::CaseInsensitiveOption};
  return text.contains(tls);
}

std::optional<Address> parseUrl(Server server, const QString& text) {
  const bool isRedis = server == Server::Redis;
  const QUrl url{text, QUrl::StrictMode};
  const QString database = url.path().mid(1);
  static const QRegularExpression number{R"(^\d{0,5}$)"};
  const bool databaseIsRight =
      isRedis ? database.contains(number) : !database.isEmpty() && !database.contains('/');
  if (!url.isValid() || url.scheme() != qs(nameOf(server)) || url.host().isEmpty() ||
      url.port() == 0 || url.hasQuery() || url.hasFragment() || !databaseIsRight)
    return {};
  return Address{url.host().toStdString(), url.port(isRedis ? 6379 : 3306),
                 url.userName().toStdString(), url.password().toStdString(),
                 database.toStdString()};
}

std::optional<Address> parseEnsemble(const QString& whole) {
  const qsizetype at = whole.lastIndexOf('@');
  const QString login = whole.left(std::max<qsizetype>(at, 0));
  const QString text = whole.mid(at + 1);
  QStringList hosts = text.section('/', 0, 0).split(',');
  const QString chroot = text.section('/', 1, -1, QString::SectionIncludeLeadingSep);
  bool valid = !whole.contains("://") && !chroot.contains("//") &&
               (chroot.size() < 2 || !chroot.endsWith('/')) && !login.startsWith(':');
  for (QString& host : hosts) {
    host = host.trimmed();
    const QUrl url{"//" + host, QUrl::StrictMode};
    valid = valid && !url.host().isEmpty() && url.port() > 0;
  }
  if (!valid) return {};
  const auto decoded = [](const QString& part) {
    return QUrl::fromPercentEncoding(part.toUtf8()).toStdString();
  };
  return Address{(hosts.join(',') + chroot).toStdString(), 0, decoded(login.section(':', 0, 0)),
                 decoded(login.section(':', 1))};
}

}  // namespace

Address parseAddress(Server server, const std::string& text, std::string_view source) {
  const QString trimmed = qs(text).trimmed();
  if (asksForTls(trimmed)) {
    throw InputError(
        Error::tr("{}: this address asks for TLS, which LockLab does not speak. Use a plain port, "
                  "or a tunnel such as ssh -L.",
                  source));
  }
  const auto address =
      server == Server::ZooKeeper ? parseEnsemble(trimmed) : parseUrl(server, trimmed);
  if (address) return *address;
  throw InputError(Error::tr("{}: expected {}.", source, addressForm(server)) +
                   (trimmed.contains('@')
                        ? Error::tr(" In a password, write @ / ? # % as %40 %2F %3F %23 %25.")
                        : ""));
}

std::string textWithoutPassword(Server server, const Address& address) {
  if (server == Server::ZooKeeper) {
    const std::string user = QUrl::toPercentEncoding(qs(address.user)).toStdString();
    return (user.empty() ? "" : user + '@') + address.host;
  }
  QUrl url;
  url.setScheme(qs(nameOf(server)));
  url.setHost(qs(address.host));
  url.setPort(address.port);
  if (!address.user.empty()) url.setUserName(qs(address.user));
  if (!address.database.empty()) url.setPath('/' + qs(address.database));
  return url.toEncoded().toStdString();
}

std::vector<std::string> hostsOf(Server server, const Address& address) {
  if (server != Server::ZooKeeper) return {address.host};
  std::vector<std::string> hosts;
  for (const QString& member : qs(address.host).section('/', 0, 0).split(','))
    hosts.push_back(QUrl{"//" + member}.host().toStdString());
  return hosts;
}

}  // namespace locklab
