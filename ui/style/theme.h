#pragma once

#include <QColor>
#include <QFont>

#include "core/scenario/scenario.h"

namespace locklab::ui {

/// The light one, unless its members are set.
struct Theme {
  bool isDark = false;
  QColor ground{"#f3f5f9"};
  QColor paper{"#ffffff"};
  QColor rule{"#dfe4ec"};
  QColor faint{"#a3adbd"};
  QColor muted{"#5f6b80"};
  QColor ink{"#1c2333"};
  QColor accent{"#0072b2"};
  QColor keyword{"#7b3fa0"};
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
/// The opaque colour that is this share of the way from one to the other.
QColor blend(const QColor& from, const QColor& to, float share);

QFont sans(int pixels, bool bold = false);
QFont mono(int pixels, bool bold = false);

/// While one lives, no font is under 12 pixels, and letters keep their spacing when magnified.
class ProjectorType {
 public:
  ProjectorType();
  ProjectorType(const ProjectorType&) = delete;
  ProjectorType& operator=(const ProjectorType&) = delete;
  ~ProjectorType();
};

/// Gives the application its name, style, palette, font and icon. Charts and lists that already
/// exist keep their colours.
void applyTheme(bool dark = false);
bool systemIsDark();

}  // namespace locklab::ui
