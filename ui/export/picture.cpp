#include "ui/export/picture.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "ui/export/safe_file.h"
#include "ui/style/theme.h"

namespace locklab::ui {
namespace {

constexpr int screenDpi = 96;

void paintOn(QPainter& painter, const Picture& picture) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect{{}, picture.size}, theme().paper);
  picture.paint(painter);
  painter.restore();
}

}  // namespace

QImage toImage(const Picture& picture) {
  QImage image{picture.size * 2, QImage::Format_RGB32};
  image.setDevicePixelRatio(2);
  image.setText("Title", picture.title);
  QPainter painter{&image};
  paintOn(painter, picture);
  painter.end();
  image.setDevicePixelRatio(1);
  return image;
}

// Qt's PNG writer leaks when a write fails, so it is given memory to write to.
QByteArray toPng(const QImage& image) {
  QBuffer png;
  image.save(&png, "PNG");
  return png.data();
}

QByteArray toSvg(const Picture& picture) {
  QBuffer buffer;
  QSvgGenerator svg;
  svg.setOutputDevice(&buffer);
  svg.setResolution(screenDpi);
  svg.setSize(picture.size);
  svg.setViewBox(QRect{{}, picture.size});
  svg.setTitle("@");
  svg.setDescription({});
  QPainter painter{&svg};
  paintOn(painter, picture);
  painter.end();

  QByteArray text = buffer.data();
  // Qt versions differ in whether they escape the title.
  text.replace("<title>@</title>", "<title>" + picture.title.toHtmlEscaped().toUtf8() + "</title>");
  // A reader without these fonts would fall back to a serif one. The stand-ins are as wide.
  text.replace(R"(font-family="DejaVu Sans")", R"(font-family="DejaVu Sans,Verdana,sans-serif")");
  text.replace(R"(font-family="DejaVu Sans Mono")",
               R"(font-family="DejaVu Sans Mono,Menlo,Consolas,monospace")");
  return text;
}

void writePdf(QIODevice& file, std::size_t pages, const std::function<Picture(std::size_t)>& page,
              const Progress& progress) {
  const Picture first = page(0);
  QPdfWriter pdf{&file};
  pdf.setResolution(screenDpi);
  pdf.setPageSize(
      QPageSize{QSizeF{first.size} / screenDpi, QPageSize::Inch, {}, QPageSize::ExactMatch});
  pdf.setPageMargins({});
  pdf.setTitle(first.title);
  pdf.setCreator("LockLab");
  QPainter painter{&pdf};
  paintOn(painter, first);
  for (std::size_t i = 1; i < pages; ++i) {
    if (progress) progress(static_cast<double>(i) / static_cast<double>(pages));
    pdf.newPage();
    paintOn(painter, page(i));
  }
}

void savePicture(const Picture& picture, const QString& path) {
  saveFile(path, [&](QIODevice& file) {
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
      file.write(toSvg(picture));
    } else if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
      writePdf(file, 1, [&](std::size_t) { return picture; });
    } else {
      file.write(toPng(toImage(picture)));
    }
  });
}

}  // namespace locklab::ui
