#pragma once

#include <QObject>

#include <functional>
#include <map>
#include <memory>

namespace locklab::test {

/// The test classes of this program, by name.
inline auto& registry() {
  static std::map<std::string_view, std::function<std::unique_ptr<QObject>()>> tests;
  return tests;
}

template <class Test>
bool enrol(std::string_view name) noexcept {
  registry()[name] = [] { return std::make_unique<Test>(); };
  return true;
}

}  // namespace locklab::test

/// In place of QTEST_MAIN, since a folder's tests share one program.
#define LOCKLAB_TEST(Class) const bool has##Class = locklab::test::enrol<Class>(#Class);
