#include "core/history/name.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "core/scenario/words.h"

namespace locklab {

bool isRunId(std::string_view text) {
  return text.size() == 12 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string toText(RequestId id) {
  if (id.worker == WorkerId::None) return "?";
  std::array<char, sizeof "w-2147483648-4294967295"> text{};
  return {text.data(),
          fmt::format_to(text.data(), FMT_COMPILE("w{}-{}"), number(id.worker), id.serial)};
}

RequestId parseRequestId(std::string_view text) {
  const std::size_t dash = text.find('-');
  if (!text.starts_with('w') || dash == std::string_view::npos) return {};
  const auto worker = parseInteger(text.substr(1, dash - 1));
  const auto serial = parseInteger(text.substr(dash + 1));
  if (worker < 1 || worker > INT32_MAX || serial < 0 || serial > UINT32_MAX) return {};
  return {static_cast<WorkerId>(*worker), static_cast<std::uint32_t>(*serial)};
}

Name parsePlace(std::string_view child) {
  const std::size_t dash = child.rfind('-');
  const RequestId id = parseRequestId(child.substr(0, dash));
  const auto sequence = parseInteger(child.substr(dash + 1));
  if (id.worker == WorkerId::None || sequence < 0 || sequence > INT32_MAX) {
    return {Object::Place, {}, -1};
  }
  return {Object::Place, id, static_cast<std::int32_t>(*sequence)};
}

std::string shortName(const Name& name) {
  switch (name.object) {
    case Object::Lock: return "lock";
    case Object::Queue: return "queue";
    case Object::Place: return fmt::format("{}-{:04}", toText(name.id), name.sequence);
    case Object::Stock: return "stock";
    case Object::Alive: return "alive";
    case Object::None:
    case Object::Run:
    case Object::Lab: break;
  }
  return "/";
}

std::string znodePath(std::string_view runId, const Name& name, bool numbered) {
  switch (name.object) {
    case Object::None: return "/";
    case Object::Lab: return "/locklab";
    case Object::Run: return fmt::format("/locklab/{}", runId);
    case Object::Place:
      return fmt::format("/locklab/{}/queue/{}-{}", runId, toText(name.id),
                         numbered ? fmt::format("{:010}", name.sequence) : "");
    default: return fmt::format("/locklab/{}/{}", runId, shortName(name));
  }
}

}  // namespace locklab
