#include "app/server_options.h"

#include <QRegularExpression>

#include <cstring>
#include <span>

namespace locklab {

void takeServersFromEnvironment(NamedServers& servers, bool areUsed) {
  for (const Server server : nameableServers) {
    const QByteArray name = "LOCKLAB_" + QByteArrayView{nameOf(server)}.toByteArray().toUpper();
    const std::string text = qgetenv(name).trimmed().toStdString();
    if (char* value = std::getenv(name)) hidePasswords(1, &value);
    qunsetenv(name);
    if (areUsed && !text.empty() && !servers.contains(server))
      servers[server] = parseAddress(server, text, name.toStdString());
  }
}

// From the colon after the user, who may follow a scheme, to the last "@".
std::string withoutPasswords(const std::string& text) {
  static const QRegularExpression password{":(?!//)(.*)@"};
  const QRegularExpressionMatch match = password.match(QString::fromLatin1(text.c_str()));
  std::string hidden = text;
  if (match.hasMatch())
    hidden.replace(match.capturedStart(1), match.capturedLength(1), match.capturedLength(1), '*');
  return hidden;
}

void hidePasswords(int argc, char** argv) {
  for (char* argument : std::span{argv, static_cast<std::size_t>(argc)})
    withoutPasswords(argument).copy(argument, std::strlen(argument));
}

}  // namespace locklab
