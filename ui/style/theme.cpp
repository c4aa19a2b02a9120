#include "ui/style/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>
#include <QRegularExpression>

#include "ui/model/built_in.h"

namespace locklab::ui {
namespace {

QFont font(const char* family, QFont::StyleHint hint, int pixels, bool bold) {
  QFont result{family};
  // Without ligatures, "fired" can be searched for in a PDF. Scripts that need shaping keep it.
  result.setStyleHint(hint, QFont::PreferNoShaping);
  result.setPixelSize(pixels);
  result.setBold(bold);
  return result;
}

QString styleSheet() {
  const Theme& t = theme();
  QString sheet = builtInFile("window.qss");
  // clang-format off
  for (const auto& [name, colour] : {std::pair{"ground", t.ground}, {"paper", t.paper}, {"rule", t.rule},
       {"faint", t.faint}, {"muted", t.muted}, {"ink", t.ink}, {"accent", t.accent}, {"good", t.good},
       {"goodWash", t.goodWash}, {"warnWash", t.warnWash}, {"warnRule", t.warnRule}, {"bad", t.bad},
       {"badWash", t.badWash}}) {
    // clang-format on
    sheet.replace(QRegularExpression{QString{"@%1\\b"}.arg(name)}, colour.name());
  }
  return sheet;
}

}  // namespace

const Theme& theme() {
  static const Theme light;
  return light;
}

QColor colourOf(WorkerId worker) {
  constexpr std::array<QRgb, 10> colours{0x0072b2, 0xb86e00, 0x00855f, 0xa84f87, 0x5b5fc7,
                                         0x00838f, 0x6f7a00, 0x8c564b, 0x7b3fa0, 0x46607a};
  return number(worker) < 1 ? theme().muted : QColor{colours[indexOf(worker) % colours.size()]};
}

QColor withAlpha(QColor colour, double alpha) {
  colour.setAlphaF(static_cast<float>(alpha));
  return colour;
}

QFont sans(int pixels, bool bold) {
  return font("DejaVu Sans", QFont::SansSerif, pixels, bold);
}

QFont mono(int pixels, bool bold) {
  return font("DejaVu Sans Mono", QFont::Monospace, pixels, bold);
}

void applyTheme() {
  QApplication::setOrganizationName("locklab");
  QApplication::setApplicationName("locklab");
  QApplication::setStyle("Fusion");
  QPalette palette{theme().paper, theme().ground};
  palette.setColor(QPalette::Highlight, theme().accent);
  palette.setColor(QPalette::PlaceholderText, theme().faint);
  QApplication::setPalette(palette);
  QApplication::setFont(sans(13));
  QApplication::setWindowIcon(QIcon{":/icon.svg"});
  qApp->setStyleSheet(styleSheet());
}

}  // namespace locklab::ui
