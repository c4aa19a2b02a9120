#pragma once

#include <cstdint>
#include <functional>
#include <ranges>
#include <string_view>
#include <tuple>
#include <variant>

#include "core/scenario/random.h"

namespace locklab {

/// A hash of plain data, the same for equal values. A class lists what counts in `fields()`.
template <class Value>
std::uint64_t digestOf(const Value& value) {
  std::uint64_t digest = 0;
  const auto add = [&](const auto&... parts) {
    ((digest = mix(digest + digestOf(parts) + 1)), ...);
  };
  if constexpr (std::is_floating_point_v<Value>) {
    digest = std::hash<Value>{}(value);
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    digest = static_cast<std::uint64_t>(value);
  } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
    digest = std::hash<std::string_view>{}(value);
  } else if constexpr (requires { value.fields(); }) {
    add(value.fields());
  } else if constexpr (requires { typename Value::hasher; }) {
    for (const auto& item : value) digest += mix(digestOf(item));
  } else if constexpr (std::ranges::range<Value>) {
    for (const auto& item : value) add(item);
  } else if constexpr (requires { value.count(); }) {
    add(value.count());
  } else if constexpr (requires { *value; }) {
    if (value) add(*value);
  } else if constexpr (requires { value.index(); }) {
    std::visit([&](const auto& held) { add(value.index(), held); }, value);
  } else {
    std::apply(add, value);
  }
  return digest;
}

}  // namespace locklab
