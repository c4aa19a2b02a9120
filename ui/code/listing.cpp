#include "ui/code/listing.h"

#include <QRegularExpression>

#include "ui/style/text.h"

namespace locklab::ui {
namespace {

// A recording may hold any text.
constexpr qsizetype mostLines = 1'000;
constexpr qsizetype longestLine = 200;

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

/// `signature` is the first line of the function that holds the code.
Listing::Rank rankOf(const QString& code, const QString& signature, bool isRequest) {
  using enum Listing::Rank;
  if (code.contains("co_await")) return Call;
  if (code.isEmpty()) return Rest;
  if (code == "}") return Brace;
  if (isRequest) return Sale;
  if (code == signature) return Signature;
  return code.startsWith("//") ? Comment : Logic;
}

}  // namespace

Listing::Listing(const RunHeader& header) {
  add(header.recipeSource, false);
  recipeLines_ = lines_.size();
  if (!header.requestSource.empty()) add(header.requestSource, true);
}

void Listing::add(const std::string& source, bool isRequest) {
  QString signature;
  int outerIndent = 0;
  bool inScript = false;
  for (const QString& whole : qs(source).split('\n').mid(0, mostLines)) {
    const QString text = whole.left(longestLine);
    const QString code = text.trimmed();
    const auto indent = static_cast<int>(text.indexOf(code));
    Line line{text, stylesOf(text)};
    if (signature.isEmpty()) {
      outerIndent = inScript ? 0 : indent;
      line.beginsFunction = code.startsWith("Task<");
      if (line.beginsFunction) signature = code;
    }
    line.margin = std::min(outerIndent, indent);
    inScript = inScript || code.contains("R\"lua(");
    if (!signature.isEmpty()) {
      line.rank = rankOf(code, signature, isRequest);
    } else if (inScript || (code.startsWith("//") && !isRequest)) {
      line.rank = inScript ? Rank::Script : Rank::Comment;
    }
    // A comment goes with the function or script that follows it.
    if (!lines_.empty() && lines_.back().rank == Rank::Comment) {
      if (line.beginsFunction) std::swap(lines_.back().beginsFunction, line.beginsFunction);
      if (signature.isEmpty())
        lines_.back().rank = code.startsWith("//") ? Rank::Comment : Rank::Script;
    }
    if (indent == outerIndent && code.endsWith('}')) signature.clear();
    inScript = inScript && !code.contains(")lua\"");
    lines_.push_back(std::move(line));
  }
}

std::optional<std::size_t> Listing::lineOf(const WorkerState& worker) const {
  const bool inRequest = worker.isSelling && lines_.size() > recipeLines_;
  const std::size_t index = (inRequest ? recipeLines_ : 0) + worker.line - 1;
  if (worker.line == 0 || index >= (inRequest ? lines_.size() : recipeLines_)) return {};
  return index;
}

}  // namespace locklab::ui
