// PROGRAM               lists the test classes
// PROGRAM CLASS [ARG…]  runs one, with Qt Test's arguments

#include <QTest>

#include <iostream>
#include <ranges>

#include "tests/support/registry.h"

#ifdef LOCKLAB_TESTS_OPEN_WINDOWS
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

int main(int argc, char** argv) {
  const auto& tests = locklab::test::registry();
  const auto chosen = argc > 1 ? tests.find(argv[1]) : tests.end();
  if (chosen == tests.end()) {
    for (const std::string_view name : tests | std::views::keys) std::cout << name << '\n';
    return argc > 1 ? 1 : 0;
  }
  const Application application{argc, argv};
  Application::setAttribute(Qt::AA_Use96Dpi);
  QStringList arguments = Application::arguments();
  arguments.removeAt(1);
  return QTest::qExec(chosen->second().get(), arguments);
}
