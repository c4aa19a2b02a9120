#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace locklab {

/// The user's file, flag or field is wrong. The text says where, and what was expected.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A server or the system failed. The text says what to do about it.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A server answered a command with an error.
class ErrorReply : public SystemError {
 public:
  ErrorReply(const std::string& sentence, std::size_t wordsLength)
      : SystemError(sentence), wordsLength_(wordsLength) {}

  /// The server's own, with which the sentence ends.
  std::string_view words() const {
    const std::string_view sentence = what();
    return sentence.substr(sentence.size() - wordsLength_);
  }

 private:
  std::size_t wordsLength_;
};

/// A server refused the login, or something that the login may not do.
class AccessDenied : public SystemError {
 public:
  using SystemError::SystemError;
};

/// Words the errors: in English, or in the language of the window once that is open.
class Error {
#ifdef SEEN_ONLY_BY_LUPDATE
  Q_DECLARE_TR_FUNCTIONS(Error)
#endif
 public:
  using Translate = std::string (*)(const char* english);
  static void translateWith(Translate translate);

  /// Like fmt::format, under the name that lupdate looks for.
  template <class... Arguments>
  static std::string tr(fmt::format_string<Arguments...> english, Arguments&&... arguments) {
    return fmt::vformat(patternFor(fmt::string_view{english}.data()),
                        fmt::make_format_args(arguments...));
  }

 private:
  static std::string patternFor(const char* english);
};

}  // namespace locklab
