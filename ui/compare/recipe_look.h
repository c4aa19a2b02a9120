#pragma once

#include <QPainter>

#include <string>
#include <vector>

namespace locklab::ui {

// A recipe of a comparison has a colour, a line style and a marker, by its place in the list.

QColor recipeColour(std::size_t recipe);
QPen recipePen(std::size_t recipe, double width = 2.2);
constexpr bool hasRoundMarker(std::size_t recipe) {
  return recipe % 2 == 0;
}

/// Names the recipes' looks in one row, flush left.
void paintRecipeKey(QPainter& painter, const QRectF& box, const std::vector<std::string>& recipes);

}  // namespace locklab::ui
