#pragma once

#include <QApplication>
#include <QTemporaryDir>

#include <array>
#include <optional>

#include "ui/style/theme.h"

namespace locklab {

/// Lets the window's painters and charts work with no display, for as long as it lives.
class Offscreen {
 public:
  Offscreen() {
    // Without this folder Qt complains, and makes one that it leaves behind.
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
      qputenv("XDG_RUNTIME_DIR", runtime_.emplace().path().toUtf8());
    application_.emplace(count_, arguments_.data());
    ui::applyTheme();
  }

 private:
  std::optional<QTemporaryDir> runtime_;
  std::array<std::string, 3> words_{"locklab", "-platform", "offscreen"};
  std::array<char*, 3> arguments_{words_[0].data(), words_[1].data(), words_[2].data()};
  int count_ = 3;
  std::optional<QApplication> application_;
};

}  // namespace locklab
