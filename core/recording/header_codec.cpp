#include "core/recording/header_codec.h"

#include "core/history/bytes.h"
#include "core/recording/version_1/reader.h"
#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/words.h"

namespace locklab::recording {
namespace {

// A switch, so that the compiler points here when a rule is added.
bool isKnown(OwnerRule rule) {
  switch (rule) {
    case OwnerRule::NoLock:
    case OwnerRule::OneEntry:
    case OwnerRule::Majority:
    case OwnerRule::RowLock:
    case OwnerRule::NamedLock:
    case OwnerRule::Leases:
    case OwnerRule::Counter:
    case OwnerRule::Unknown:
    case OwnerRule::Library:
    case OwnerRule::LowestSequence: return true;
  }
  return false;
}

Scenario decodeScenario(std::string_view toml) {
  try {
    Scenario scenario = parseScenario(toml, "scenario");
    checkConsistency(scenario);
    return scenario;
  } catch (const InputError& error) {
    std::string_view cause = error.what();
    if (cause.ends_with('.')) cause.remove_suffix(1);
    throw Damage(withoutControls(cause));
  }
}

}  // namespace

std::string encodeHeader(const RunHeader& header) {
  // The title goes apart, since one from a flag or a form need not fit a line of TOML.
  Scenario untitled = header.scenario;
  untitled.title.clear();

  std::string content;
  putText(content, toToml(untitled));
  putText(content, header.scenario.title);
  putNumber(content, static_cast<std::uint64_t>(header.lock.rule));
  putNumber(content, header.lock.server ? static_cast<std::uint64_t>(*header.lock.server) + 1 : 0);
  for (const std::string* text : {&header.engine, &header.runId, &header.servers,
                                  &header.recipeSource, &header.requestSource}) {
    putText(content, *text);
  }
  for (const bool flag : {header.lock.renews, header.lock.hasDeadlineInValue,
                          header.lock.sharesReads, header.isSampled})
    putNumber(content, flag ? 1 : 0);
  return content;
}

RunHeader decodeHeader(std::string_view content, std::uint32_t fileVersion) {
  ByteReader bytes{content};
  RunHeader header;
  header.scenario = decodeScenario(bytes.text());
  header.scenario.title = bytes.text();
  header.lockNames = header.scenario.lockNames();
  header.lock.rule = static_cast<OwnerRule>(bytes.number(UINT8_MAX));
  if (!isKnown(header.lock.rule)) throw Damage("the lock is of an unknown design");
  if (const std::uint64_t server = bytes.number(serverNames.size()); server != 0) {
    header.lock.server = static_cast<Server>(server - 1);
  }
  for (std::string* text : {&header.engine, &header.runId, &header.servers, &header.recipeSource,
                            &header.requestSource}) {
    *text = bytes.text();
  }
  if (fileVersion == 1) {
    version1::completeHeader(header);
  } else {
    for (bool* flag : {&header.lock.renews, &header.lock.hasDeadlineInValue,
                       &header.lock.sharesReads, &header.isSampled})
      *flag = bytes.number(1) != 0;
  }
  bytes.expectEnd();
  if ((header.lock.renews || header.lock.isDriven()) && !header.lock.server)
    throw Damage("the lock is of an unknown design");
  // Reports print these as they are.
  for (std::string* name :
       {&header.scenario.recipe, &header.engine, &header.runId, &header.servers}) {
    *name = withoutControls(*name);
  }
  return header;
}

}  // namespace locklab::recording
