#include "ui/style/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>
#include <QRegularExpression>

#include "ui/style/built_in_file.h"

namespace locklab::ui {
namespace {

Theme currentTheme;
bool onProjector = false;

Theme darkTheme() {
  return {.isDark = true,
          .ground{"#12161f"},
          .paper{"#1c2230"},
          .rule{"#343d50"},
          .faint{"#66728a"},
          .muted{"#a3aec2"},
          .ink{"#e9edf5"},
          .accent{"#5cb8f0"},
          .keyword{"#cf9ff0"},
          .good{"#62d197"},
          .goodWash{"#17352a"},
          .warn{"#f0b24a"},
          .warnWash{"#332b18"},
          .warnRule{"#6b5726"},
          .flash{"#ffbe33"},
          .bad{"#ff8080"},
          .badWash{"#3a2028"}};
}

QFont font(const char* family, QFont::StyleHint hint, int pixels, bool bold) {
  QFont result{family};
  // Without ligatures, "fired" can be searched for in a PDF. Scripts that need shaping keep it.
  result.setStyleHint(hint, QFont::PreferNoShaping);
  result.setPixelSize(onProjector ? std::max(pixels, 12) : pixels);
  if (onProjector) result.setHintingPreference(QFont::PreferNoHinting);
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
  return currentTheme;
}

QColor colourOf(WorkerId worker) {
  constexpr std::array<QRgb, 10> colours{0x0072b2, 0xb86e00, 0x00855f, 0xa84f87, 0x5b5fc7,
                                         0x00838f, 0x6f7a00, 0x8c564b, 0x7b3fa0, 0x46607a};
  if (number(worker) < 1) return 0x5f6b80;
  const QColor colour = colours[indexOf(worker) % colours.size()];
  return theme().isDark ? colour.lighter(112) : colour;
}

QColor blend(const QColor& from, const QColor& to, float share) {
  const auto mix = [&](float a, float b) { return a + (b - a) * share; };
  return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                          mix(from.blueF(), to.blueF()));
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

ProjectorType::ProjectorType() {
  onProjector = true;
}

ProjectorType::~ProjectorType() {
  onProjector = false;
}

bool systemIsDark() {
  static const bool dark = QApplication::palette().window().color().lightness() < 128;
  return dark;
}

void applyTheme(bool dark) {
  // It can only be asked before the palette is ours.
  systemIsDark();
  currentTheme = dark ? darkTheme() : Theme{};
  QApplication::setOrganizationName("locklab");
  QApplication::setApplicationName("locklab");
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
  QPalette palette{theme().paper, theme().ground};
  palette.setColor(QPalette::Base, theme().paper);
  palette.setColor(QPalette::Text, theme().ink);
  palette.setColor(QPalette::HighlightedText, theme().paper);
  palette.setColor(QPalette::Highlight, theme().accent);
  palette.setColor(QPalette::PlaceholderText, theme().faint);
  QApplication::setPalette(palette);
  QApplication::setFont(sans(13));
  QApplication::setDesktopFileName("locklab");
  QApplication::setWindowIcon(QIcon{":/icon.svg"});
  qApp->setStyleSheet(styleSheet());
}

}  // namespace locklab::ui
