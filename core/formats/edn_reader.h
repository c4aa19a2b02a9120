#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/formats/source_text.h"

namespace locklab {

/// Walks through EDN text without building values. Throws InputError with the file and line.
///
/// It also passes over what Clojure prints beyond EDN: regular expressions, vars and metadata.
class EdnReader {
 public:
  /// The file must outlive the reader and all that it returns.
  explicit EdnReader(const SourceText& file);

  /// Whether nothing but blanks, comments and discarded values is left.
  bool atEnd();
  /// Steps into the next value if, after any tags, it opens with `bracket`.
  bool enter(char bracket);
  /// Steps out of the collection that began at `begin` if its closing `bracket` is next.
  bool leave(char bracket, std::size_t begin);
  /// Passes over the next value, and returns its text.
  std::string_view value();

  std::size_t offset() const { return offset_; }

 private:
  char peek(std::size_t ahead = 0) const;
  bool atTag() const;
  void skipBlanks();
  void skipValue();
  void skipDispatch();
  void skipCollection(char closing, bool isMap);
  void skipString(bool checkEscapes);
  void skipToken();
  void descend();

  const SourceText& file_;
  std::string_view text_;
  std::size_t offset_ = 0;
  int depth_ = 0;
};

/// The integer that a value's text stands for, as in "12", "+12" or "12N".
std::optional<std::int64_t> ednInteger(std::string_view text);

}  // namespace locklab
