#include "core/formats/edn_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/scenario/errors.h"
#include "core/scenario/words.h"

namespace locklab {
namespace {

using ByteSet = std::array<bool, 256>;

constexpr ByteSet setOf(std::string_view members) {
  ByteSet set{};
  for (const unsigned char member : members) set[member] = true;
  return set;
}

constexpr ByteSet blanks = setOf(" ,\t\r\n\f\v");
constexpr ByteSet delimiters = setOf(" ,()[]{}\";\\");
constexpr ByteSet closers = setOf(")]}");
constexpr ByteSet escapes = setOf("trnbf\\\"01234567");
constexpr ByteSet hexDigits = setOf("0123456789abcdefABCDEF");

bool isIn(const ByteSet& set, char letter) {
  return set[static_cast<unsigned char>(letter)];
}

bool endsToken(char letter) {
  return static_cast<unsigned char>(letter) < ' ' || isIn(delimiters, letter);
}

}  // namespace

EdnReader::EdnReader(const SourceText& file) : file_(file), text_(file.text) {
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  if (text_.starts_with(byteOrderMark)) offset_ = byteOrderMark.size();
}

char EdnReader::peek(std::size_t ahead) const {
  return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
}

bool EdnReader::atTag() const {
  const auto next = static_cast<unsigned char>(peek(1));
  return peek() == '#' && (next >= 0x80 || ((next | 0x20) >= 'a' && (next | 0x20) <= 'z'));
}

bool EdnReader::atEnd() {
  skipBlanks();
  return offset_ == text_.size();
}

bool EdnReader::enter(char bracket) {
  for (skipBlanks(); atTag(); skipBlanks()) skipToken();
  if (peek() != bracket) return false;
  descend();
  ++offset_;
  return true;
}

bool EdnReader::leave(char bracket, std::size_t begin) {
  if (atEnd()) file_.refuse(begin, Error::tr("the file ends before the closing {}", bracket));
  if (peek() != bracket) return false;
  --depth_;
  ++offset_;
  return true;
}

std::string_view EdnReader::value() {
  skipBlanks();
  const std::size_t begin = offset_;
  skipValue();
  return text_.substr(begin, offset_ - begin);
}

void EdnReader::skipBlanks() {
  for (;;) {
    if (isIn(blanks, peek())) {
      ++offset_;
    } else if (peek() == ';') {
      offset_ = std::min(text_.find_first_of("\r\n", offset_), text_.size());
    } else if (peek() == '#' && peek(1) == '_') {
      offset_ += 2;
      descend();
      skipValue();
      --depth_;
    } else {
      return;
    }
  }
}

void EdnReader::skipValue() {
  if (atEnd()) file_.refuse(offset_, Error::tr("expected a value, but the file ends"));
  switch (peek()) {
    case '(': skipCollection(')', false); break;
    case '[': skipCollection(']', false); break;
    case '{': skipCollection('}', true); break;
    case '"': skipString(true); break;
    case '#':
    case '^': skipDispatch(); break;
    case '\\':
      // The first letter of a character may be a delimiter, as in \( or \".
      if (offset_ + 1 == text_.size())
        file_.refuse(offset_, Error::tr("expected a character after \\"));
      offset_ += 2;
      while (!endsToken(peek())) ++offset_;
      break;
    default: skipToken();
  }
}

void EdnReader::skipDispatch() {
  const char next = peek(1);
  if (peek() == '^' || atTag() || next == ':') {
    descend();
    if (peek() == '^') {
      ++offset_;
      skipValue();
    } else {
      skipToken();
    }
    skipValue();
    --depth_;
  } else if (next == '{') {
    ++offset_;
    skipCollection('}', false);
  } else if (next == '"') {
    ++offset_;
    skipString(false);
  } else if (next == '#' || next == '\'') {
    skipToken();
  } else {
    file_.refuse(offset_, Error::tr("{} is not EDN", inQuotes(text_.substr(offset_, 2))));
  }
}

void EdnReader::skipCollection(char closing, bool isMap) {
  const std::size_t begin = offset_++;
  descend();
  bool odd = false;
  for (; !leave(closing, begin); odd = !odd) skipValue();
  if (isMap && odd) file_.refuse(begin, Error::tr("this map has a key with no value"));
}

void EdnReader::skipString(bool checkEscapes) {
  const std::size_t begin = offset_++;
  for (; peek() != '"'; ++offset_) {
    if (offset_ >= text_.size()) file_.refuse(begin, Error::tr("this string is never closed"));
    if (peek() != '\\') continue;
    ++offset_;
    const bool isUnicode = peek() == 'u' && isIn(hexDigits, peek(1)) && isIn(hexDigits, peek(2)) &&
                           isIn(hexDigits, peek(3)) && isIn(hexDigits, peek(4));
    if (checkEscapes && !isUnicode && !isIn(escapes, peek())) {
      file_.refuse(offset_, Error::tr("this string has an unknown escape"));
    }
  }
  ++offset_;
}

void EdnReader::skipToken() {
  if (isIn(closers, peek())) file_.refuse(offset_, Error::tr("expected a value, found {}", peek()));
  if (endsToken(peek()))
    file_.refuse(offset_, Error::tr("expected EDN text, found a control character"));
  while (!endsToken(peek())) ++offset_;
}

void EdnReader::descend() {
  if (++depth_ <= deepestNesting) return;
  file_.refuse(offset_, Error::tr("values may nest at most {} deep", deepestNesting));
}

std::optional<std::int64_t> ednInteger(std::string_view text) {
  if (text.ends_with('N')) text.remove_suffix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return parseInteger(text);
}

}  // namespace locklab
