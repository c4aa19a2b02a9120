#pragma once

#include <QColor>
#include <QFont>

#include "core/scenario/scenario.h"

namespace locklab::ui {

struct Theme {
  QColor ground{"#f3f5f9"};
  QColor paper{"#ffffff"};
  QColor rule{"#dfe4ec"};
  QColor faint{"#a3adbd"};
  QColor muted{"#5f6b80"};
  QColor ink{"#1c2333"};
  QColor accent{"#0072b2"};
  QColor good{"#0b6b3a"};
  QColor goodWash{"#e3f3ea"};
  QColor warn{"#b86e00"};
  QColor warnWash{"#fdf5df"};
  QColor warnRule{"#ecd59b"};
  QColor flash{"#f0a000"};
  QColor bad{"#c62828"};
  QColor badWash{"#fdecec"};
};

const Theme& theme();

/// Colours that stay apart with colour blindness. They repeat, so a number always goes with one.
QColor colourOf(WorkerId worker);
QColor withAlpha(QColor colour, double alpha);

QFont sans(int pixels, bool bold = false);
QFont mono(int pixels, bool bold = false);

/// Gives the application its name, style, palette, font and icon.
void applyTheme();

}  // namespace locklab::ui
