#pragma once

#include <QString>

#include "ui/export/picture.h"
#include "ui/style/shared_image.h"

namespace locklab::ui {

/// Slides of one size, each made when it is asked for.
struct Deck {
  QString title;
  std::size_t count = 0;
  std::function<Picture(std::size_t)> slide;
  /// What a slide says, for a phone or a screen reader. Each line is a paragraph.
  std::function<QString(std::size_t)> words;
  /// What the slides draw their parts of, if anything. It is ready once they have been painted.
  const SharedImage* shared = nullptr;
};

/// Saves it as a PDF or as a player for a browser, by the path's ending. Throws SystemError.
void saveDeck(const Deck& deck, const QString& path, const Progress& progress = {});

}  // namespace locklab::ui
