#include "core/lesson/claim.h"

#include <nlohmann/json.hpp>

#include <charconv>

#include "core/analysis/report.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

using Json = nlohmann::json;

/// The report's single values. A worker's are under "workers.ID.KEY", and the number of
/// findings of a kind under "findings.KIND".
Json valuesOf(const Report& report) {
  Json values = Json::parse(toJson(report));
  const Json workers = values["workers"];
  for (const Json& worker : workers) {
    for (const auto& item : worker.items())
      values["workers." + worker["id"].dump() + '.' + item.key()] = item.value();
  }
  for (std::uint8_t kind = 0; kind <= std::to_underlying(FindingKind::ChangedUnderReader); ++kind)
    values["findings." + std::string{nameOf(FindingKind{kind})}] =
        std::ranges::count(report.findings, FindingKind{kind}, &Finding::kind);
  for (auto value = values.begin(); value != values.end();)
    value = value->is_primitive() ? std::next(value) : values.erase(value);
  return values;
}

std::optional<double> numberIn(std::string_view text) {
  double number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && rest == text.end() ? std::optional{number} : std::nullopt;
}

}  // namespace

Claim::Claim(std::string_view text, int workers) {
  static constexpr std::array<std::string_view, 6> comparisons{"==", "!=", "<", "<=", ">", ">="};
  const std::size_t begin = std::min(text.find_first_of("=!<>"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("=!<>", begin), text.size());
  key_ = folded(text.substr(0, begin));
  comparison_ = text.substr(begin, end - begin);
  value_ = folded(text.substr(end));
  std::erase_if(value_, [](char letter) { return letter == '"' || letter == '\''; });
  if (std::ranges::count(comparisons, comparison_) == 0 || value_.empty()) {
    throw InputError(
        Error::tr("expected a key of the report, a comparison and a value, such as \"oversold > "
                  "0\", found {}.",
                  inQuotes(text)));
  }

  const Json values = valuesOf({.workers = std::vector<WorkerReport>(workers)});
  if (!values.contains(key_)) {
    std::vector<std::string_view> keys;
    for (const auto& item : values.items()) keys.emplace_back(item.key());
    throw InputError(Error::tr("the report has no {}.", inQuotes(key_)) + suggestion(key_, keys));
  }
  const bool isEquality = comparison_ == "==" || comparison_ == "!=";
  if (values[key_].is_string() ? !isEquality : !numberIn(value_))
    throw InputError(Error::tr("{} cannot be compared in this way.", inQuotes(text)));
}

std::string Claim::valueIn(const Report& report) const {
  const Json found = valuesOf(report).value(key_, Json{});
  return found.is_string()         ? found.get<std::string>()
         : found.is_number_float() ? fmt::format("{:.3g}", found.get<double>())
                                   : found.dump();
}

bool Claim::holdsIn(const Report& report) const {
  const Json found = valuesOf(report).value(key_, Json{});
  if (found.is_null()) return false;
  const std::partial_ordering order = found.is_string() ? found.get<std::string>() <=> value_
                                                        : found.get<double>() <=> *numberIn(value_);
  if (comparison_ == "!=") return std::is_neq(order);
  return std::is_eq(order) ? comparison_.ends_with('=')
                           : comparison_.starts_with(std::is_lt(order) ? '<' : '>');
}

}  // namespace locklab
