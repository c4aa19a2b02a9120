#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/protocol/pool.h"
#include "core/protocol/redis_verbs.h"
#include "core/scenario/duration.h"
#include "core/scenario/words.h"

namespace locklab {

/// An option of a command with its time, such as PX 3000. With a time of 0, both are left out.
struct TimeOption {
  std::string_view name;
  Duration time;
};

/// The words of a command, which never change. Copies share them, and so must stay in one thread.
class RedisCommand {
 public:
  explicit RedisCommand(Words words);
  /// A word is a text, a number, a time in whole milliseconds, or a TimeOption.
  template <class... Word>
  explicit RedisCommand(std::string_view verb, const Word&... words)
      : RedisCommand(Spelling<1 + 2 * sizeof...(Word)>{verb, words...}.words()) {}

  RedisCommand(const RedisCommand& other) : shared_(other.shared_) { ++shared_->owners; }
  RedisCommand(RedisCommand&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
  RedisCommand& operator=(RedisCommand other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~RedisCommand() {
    if (shared_ != nullptr && --shared_->owners == 0) pool::giveBack(shared_, shared_->size);
  }

  const RedisVerbInfo& info() const { return *shared_->info; }
  RedisVerb verb() const { return info().verb; }
  Words words() const { return shared_->words; }
  bool operator==(const RedisCommand& other) const {
    return std::ranges::equal(words(), other.words());
  }

 private:
  /// The views of the words follow it, and then their bytes.
  struct Shared {
    const RedisVerbInfo* info;
    Words words;
    std::size_t size;
    std::size_t owners = 1;
  };

  /// Holds the views, and the digits of numbers, while a command is made.
  template <std::size_t Most>
  class Spelling {
   public:
    template <class... Word>
    explicit Spelling(const Word&... words) {
      (add(words), ...);
    }
    Words words() const { return {words_.data(), count_}; }

   private:
    void add(std::string_view word) { words_[count_++] = word; }
    void add(std::int64_t number) {
      auto& digits = digits_[count_];
      add({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
    }
    void add(Duration time) { add(toMilliseconds(time)); }
    void add(TimeOption option) {
      if (option.time == 0s) return;
      add(option.name);
      add(option.time);
    }

    std::array<std::string_view, Most> words_;
    std::array<std::array<char, 20>, Most> digits_;
    std::size_t count_ = 0;
  };

  Shared* shared_;
};

Words keysIn(const RedisVerbInfo& info, Words command);
/// How long a blocking pop waits; 0 for ever.
Duration timeoutIn(Words pop);

}  // namespace locklab
