#include "ui/compare/recipe_look.h"

#include "ui/style/paint.h"
#include "ui/style/text.h"

namespace locklab::ui {

QColor recipeColour(std::size_t recipe) {
  constexpr std::array<QRgb, 6> colours{0xd55e00, 0x0072b2, 0x00855f, 0xa84f87, 0x6f7a00, 0x46607a};
  return QColor{colours[recipe % colours.size()]}.lighter(theme().isDark ? 130 : 100);
}

QPen recipePen(std::size_t recipe, double width) {
  constexpr std::array styles{Qt::DashLine, Qt::SolidLine, Qt::DotLine, Qt::DashDotLine};
  return {recipeColour(recipe), width, styles[recipe % styles.size()], Qt::FlatCap};
}

void paintRecipeKey(QPainter& painter, const QRectF& box, const std::vector<std::string>& recipes) {
  QRectF room = box;
  const double y = box.center().y();
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    const Ink ink{sans(12, true), recipeColour(i)};
    if (!drawIfFits(painter, room.adjusted(42, 0, 0, 0), qs(recipes[i]), ink)) return;
    painter.setPen(recipePen(i));
    painter.drawLine(QPointF{room.left(), y}, QPointF{room.left() + 36, y});
    fillRounded(painter, {room.left() + 14, y - 4, 8, 8}, hasRoundMarker(i) ? 4 : 0,
                recipeColour(i));
    room.setLeft(room.left() + 42 + textWidth(qs(recipes[i]), ink.font) + 20);
  }
}

}  // namespace locklab::ui
