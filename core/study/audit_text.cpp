// An audit's rows as a terminal, a program, a spreadsheet and a browser want them.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "core/scenario/scenario_file.h"
#include "core/scenario/words.h"
#include "core/study/audit.h"

namespace locklab {
namespace {

constexpr std::string_view auditPage = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>LockLab audit</title>
<style>
  body { margin: 24px auto; padding: 0 16px; max-width: 1200px; color: #1c2333; background: #f3f5f9;
         font: 15px "DejaVu Sans", Verdana, sans-serif; }
  table { width: 100%; border-collapse: collapse; background: #fff; }
  th, td { padding: 7px 10px; border-bottom: 1px solid #dfe4ec; text-align: left; vertical-align: top; }
  td:first-child { white-space: nowrap; }
  code { overflow-wrap: anywhere; }
  .ok { color: #0b6b3a; } .slow, .inherent, .unknown { color: #8a5200; } .violated, .error { color: #c62828; }
</style>
<h1>LockLab audit</h1>
<p>Each check is a link to its scenario. Save it, and open it in LockLab to watch the run.</p>
)";

std::string asHtml(std::string_view text) {
  std::string escaped;
  for (const char letter : text)
    escaped += std::string_view{"<>&\"'"}.contains(letter) ? fmt::format("&#{};", +letter)
                                                           : std::string(1, letter);
  return escaped;
}

std::string asDataUrl(std::string_view text) {
  std::string url = "data:application/toml,";
  for (const unsigned char byte : text)
    url += std::isalnum(byte) != 0 ? std::string(1, static_cast<char>(byte))
                                   : fmt::format("%{:02X}", byte);
  return url;
}

bool beginsALock(std::span<const AuditRow> rows, std::size_t index) {
  return rows[index].check == AuditRow::Check::Contention;
}

}  // namespace

std::string fileNameOf(std::span<const AuditRow> rows, std::size_t index) {
  std::string lock = rows[index].scenario.recipe;
  lock.erase(0, lock.rfind('/') + 1);
  lock.resize(std::min({lock.size(), lock.rfind('.'), 60UZ}));
  std::ranges::replace_if(
      lock, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '-'; }, '_');
  return fmt::format("{:02}-{}-{}.toml", index + 1, lock, nameOf(rows[index].check));
}

std::string toText(std::span<const AuditRow> rows) {
  std::string text;
  for (const auto& [index, row] : rows | std::views::enumerate) {
    if (beginsALock(rows, index))
      text += fmt::format("{}{}\n", index > 0 ? "\n" : "", withoutControls(row.scenario.recipe));
    const std::string detail = withoutControls(render(row.detail));
    text += fmt::format("  {:<16}{:<10}{}\n", nameOf(row.check), nameOf(row.outcome),
                        row.call.empty() ? detail : row.call);
    if (!row.call.empty() && row.outcome != AuditRow::Outcome::Ok)
      text += fmt::format("{:28}{}\n", "", detail);
  }
  return text;
}

std::string toJson(std::span<const AuditRow> rows) {
  auto list = nlohmann::ordered_json::array();
  for (const AuditRow& row : rows) {
    list.push_back(
        {{"lock", row.scenario.recipe},
         {"check", nameOf(row.check)},
         {"outcome", nameOf(row.outcome)},
         {"call", row.call},
         {"detail", render(row.detail)},
         {"scenario", toToml(row.scenario)},
         {"report", nlohmann::ordered_json::parse(row.report ? toJson(*row.report) : "null")}});
  }
  return list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string toCsv(std::span<const AuditRow> rows) {
  std::string text = "lock,check,outcome,call,detail\r\n";
  for (const AuditRow& row : rows) {
    text += fmt::format("{},{},{},{},{}\r\n", csvCell(row.scenario.recipe), nameOf(row.check),
                        nameOf(row.outcome), csvCell(row.call), csvCell(render(row.detail)));
  }
  return text;
}

std::string toHtml(std::span<const AuditRow> rows) {
  std::string page{auditPage};
  for (const auto& [index, row] : rows | std::views::enumerate) {
    if (beginsALock(rows, index))
      page +=
          fmt::format("{}<h2>{}</h2>\n<table>\n<tr><th>Check<th>Outcome<th>Call<th>What happened\n",
                      index > 0 ? "</table>\n" : "", asHtml(row.scenario.recipe));
    page += fmt::format(
        "<tr><td><a download=\"{0}\" href=\"{1}\">{2}</a><th "
        "class=\"{3}\">{3}<td><code>{4}</code><td>{5}\n",
        fileNameOf(rows, index), asDataUrl(toToml(row.scenario)), nameOf(row.check),
        nameOf(row.outcome), asHtml(row.call), asHtml(render(row.detail)));
  }
  return page + "</table>\n</html>\n";
}

}  // namespace locklab
