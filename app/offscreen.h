#pragma once

#include <QApplication>

#include <array>

#include "ui/style/theme.h"

namespace locklab {

/// Lets the window's painters and charts work with no display, for as long as it lives.
class Offscreen {
 public:
  Offscreen() { ui::applyTheme(); }

 private:
  std::array<std::string, 3> words_{"locklab", "-platform", "offscreen"};
  std::array<char*, 3> arguments_{words_[0].data(), words_[1].data(), words_[2].data()};
  int count_ = 3;
  QApplication application_{count_, arguments_.data()};
};

}  // namespace locklab
