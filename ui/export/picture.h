#pragma once

#include <QImage>
#include <QPainter>

#include <functional>

#include "core/formats/export.h"

namespace locklab::ui {

/// A drawing that can be put on any surface. Its size is in screen pixels.
struct Picture {
  QSize size;
  QString title;
  std::function<void(QPainter&)> paint;
};

/// At twice the size, to stay sharp on a slide.
QImage toImage(const Picture& picture);
QByteArray toPng(const QImage& image);
QByteArray toSvg(const Picture& picture);
/// `page` gives each page in turn. All have the size of the first.
void writePdf(QIODevice& file, std::size_t pages, const std::function<Picture(std::size_t)>& page,
              const Progress& progress = {});

/// Saves it as SVG, PNG or PDF, by the path's ending. Throws SystemError.
void savePicture(const Picture& picture, const QString& path);

}  // namespace locklab::ui
