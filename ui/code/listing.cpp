#include "ui/code/listing.h"

#include <QRegularExpression>

#include "core/lua/tokens.h"
#include "ui/style/text.h"

namespace locklab::ui {
namespace {

// A recording may hold any text.
constexpr qsizetype mostLines = 1'000;
constexpr qsizetype longestLine = 200;
constexpr auto scriptOpening = "R\"lua(";

std::vector<Listing::Style> stylesOf(const QString& text) {
  // In the order of Style.
  static const QRegularExpression token{
      R"re((\b(?:if|else|elseif|then|end|for|while|do|in|continue|return|const|constexpr|auto|bool|)re"
      R"re(class|final|override|public|private|using|namespace|local|function|not|and|or)\b)|)re"
      R"re((\bco_(?:await|return)\b)|)re"
      R"re((R"lua\(|\)lua"|"[^"]*"|'[^']*'|\b(?:\d\w*|true|false|nil)\b)|(//.*))re"};
  std::vector<Listing::Style> styles(text.size());
  for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
    std::fill(styles.begin() + match.capturedStart(), styles.begin() + match.capturedEnd(),
              static_cast<Listing::Style>(match.lastCapturedIndex()));
  }
  return styles;
}

/// The functions of a request that no worker of this scenario runs.
QStringList unusedJobs(const Scenario& scenario) {
  const bool sellsAtOnce = scenario.anyWorker(
      [](const Workload& own) { return own.mode == Mode::Write && own.commit == Commit::AtOnce; });
  QStringList unused;
  if (!scenario.usesStock() || !sellsAtOnce) unused << "sell";
  if (!scenario.hasReaders()) unused << "readTwice";
  if (scenario.usesStock()) unused << "usePermit";
  if (!scenario.hasLateCommits()) unused << "sellUncommitted" << "commit";
  return unused;
}

}  // namespace

Listing::Listing(const RunHeader& header) {
  header.lock.isScripted() ? addScript(header.recipeSource) : add(header.recipeSource);
  recipeLines_ = lines_.size();
  if (!header.requestSource.empty()) add(header.requestSource);
  for (const QString& job : unusedJobs(header.scenario)) {
    std::erase_if(functions_, [&](const Function& function) {
      return lines_[function.begin].text.contains(" Recipe::" + job + '(');
    });
  }
  std::ranges::stable_sort(functions_, {}, [this](const Function& function) {
    const QString& head = lines_[function.begin].text;
    return std::pair{head.contains(scriptOpening) || head.contains("[["),
                     head.contains(" release(")};
  });
}

void Listing::add(const std::string& source) {
  std::optional<std::size_t> begin;
  int margin = 0;
  for (const QString& whole : qs(source).split('\n').mid(0, mostLines)) {
    const QString text = whole.left(longestLine);
    const QString code = text.trimmed();
    const auto indent = static_cast<int>(text.indexOf(code));
    if (!begin && (code.startsWith("Task<") || code.contains(scriptOpening))) {
      begin = lines_.size();
      margin = indent;
    }
    lines_.push_back(
        {text, stylesOf(text), code.startsWith("//") || code.isEmpty(), std::min(margin, indent)});
    if (begin && ((indent == margin && code.endsWith('}')) || code.endsWith(")lua\";")))
      functions_.push_back({*std::exchange(begin, {}), lines_.size()});
  }
}

void Listing::addScript(const std::string& source) {
  using enum lua::Token::Type;
  const QString whole = qs(source).section('\n', 0, mostLines - 1);
  // A byte for each letter, so that places in the two are the same.
  const QByteArray bytes = whole.toLatin1();
  std::vector<Style> styles(whole.size());
  std::size_t line = 0;
  const char* counted = bytes.constData();
  const auto lineAt = [&](const char* place) {
    return line += std::count(std::exchange(counted, place), place, '\n');
  };
  std::size_t begin = 0;
  int depth = 0;
  for (const lua::Token& token : lua::tokensOf({bytes.constData(), styles.size()})) {
    const std::string_view text = token.text;
    std::fill_n(styles.begin() + (text.data() - bytes.constData()), text.size(),
                token.type == Keyword                          ? Style::Keyword
                : token.type == Comment                        ? Style::Comment
                : token.type == String || token.type == Number ? Style::Literal
                                                               : Style::Plain);
    const std::size_t first = lineAt(text.begin());
    const std::size_t last = lineAt(text.end());
    if (depth == 0) begin = first;
    const bool closes = text == "end" || text == "until";
    depth += closes                                                                   ? -1
             : text == "function" || text == "if" || text == "do" || text == "repeat" ? 1
                                                                                      : 0;
    const bool isWhole = depth == 0 && (closes || (token.type == String && last > first));
    if (isWhole && (functions_.empty() || functions_.back().end <= begin))
      functions_.push_back({begin, last + 1});
  }
  auto style = styles.begin();
  for (const QString& all : whole.split('\n')) {
    const QString text = all.left(longestLine).replace('\t', ' ');
    const QString code = text.trimmed();
    lines_.push_back({text, {style, style + text.size()}, code.startsWith("--") || code.isEmpty()});
    style += std::min<std::ptrdiff_t>(all.size() + 1, styles.end() - style);
  }
  std::ranges::stable_partition(functions_, [&](const Function& function) {
    return lines_[function.begin].text.contains(" acquire(");
  });
}

void Listing::keepOnly(const QString& name) {
  std::erase_if(functions_, [&](const Function& function) {
    const QString& head = lines_[function.begin].text;
    return !head.contains("> " + name + '(') && !head.contains("function " + name + '(');
  });
}

bool Listing::lacks(const Line& line) const {
  for (const Function& function : functions_) {
    for (std::size_t i = function.begin; i < function.end; ++i) {
      if (lines_[i].text.trimmed() == line.text.trimmed()) return false;
    }
  }
  return !line.isComment && line.text.trimmed() != "}";
}

std::optional<std::size_t> Listing::lineOf(const WorkerState& worker) const {
  const bool inRequest = worker.isSelling && lines_.size() > recipeLines_;
  const std::size_t index = (inRequest ? recipeLines_ : 0) + worker.line - 1;
  if (worker.line == 0 || index >= (inRequest ? lines_.size() : recipeLines_)) return {};
  return index;
}

}  // namespace locklab::ui
