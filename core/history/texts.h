#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace locklab {

enum class TextId : std::uint32_t { None };  // NOLINT(performance-enum-size): any number is an id.

/// The names, commands and answers that a run's events refer to. One thread adds to it. Others may
/// meanwhile read the texts of the events that they have been handed, since no text ever moves.
class Texts {
 public:
  static constexpr std::size_t longest = 255;

  /// Shares a recent equal text, as of a poller's last try. A longer text is cut. Once 4 GB are
  /// taken, the result is None.
  TextId add(std::string_view text);
  /// Never shares, so the same texts in the same order get the same ids.
  TextId append(std::string_view text);

  /// Empty for None.
  std::string_view operator[](TextId id) const;
  /// The text that was appended after this one; after None, the first.
  TextId after(TextId id) const {
    return static_cast<TextId>(static_cast<std::size_t>(id) + 1 + (*this)[id].size());
  }

 private:
  /// Each is twice the last, so that a small run stays cheap. A text is its length and its bytes.
  std::array<std::unique_ptr<char[]>, 20> chunks_;  // NOLINT(modernize-avoid-c-arrays)
  std::size_t size_ = 1;
  /// By a hash of the text, with that hash's other half.
  std::vector<std::pair<std::uint32_t, TextId>> recent_;
};

/// An event's texts, on their way to `Texts`.
struct Wording {
  std::string_view name{};
  std::string_view command{};
  std::string_view content{};
};

}  // namespace locklab
