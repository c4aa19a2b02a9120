#include "ui/workshop/consent.h"

#include <QCoreApplication>

#include "core/recipes/catalogue.h"
#include "ui/style/text.h"

namespace locklab::ui {

bool askToAllow(const Scenario& scenario, Runner& runner, Notice& notice,
                const std::function<void(const Scenario&)>& allowed) {
  if (!scenario.script || scenario.script->mayUseOwnServers) return false;
  const Server server = *recipeOf(scenario).lock.server;
  const NamedServers named = runner.servers();
  if (!named.contains(server)) return false;
  Scenario trusted = scenario;
  trusted.script->mayUseOwnServers = true;
  notice.offer(
      QCoreApplication::translate(
          "Consent",
          "%1 is a script, and would run on your own %2 at %3. Allow that only if you trust it.")
          .arg(qs(scenario.recipe), qs(productName(server)), qs(named.at(server).text())),
      QCoreApplication::translate("Consent", "Allow it"), [=] { allowed(trusted); });
  return true;
}

}  // namespace locklab::ui
