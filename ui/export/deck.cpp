#include "ui/export/deck.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "ui/export/safe_file.h"
#include "ui/style/built_in_file.h"
#include "ui/style/language.h"

namespace locklab::ui {
namespace {

QJsonObject playersWords() {
  return {{"back", QCoreApplication::translate("Player", "Back")},
          {"next", QCoreApplication::translate("Player", "Next")},
          {"play", QCoreApplication::translate("Player", "Play")},
          {"pause", QCoreApplication::translate("Player", "Pause")},
          {"step", QCoreApplication::translate("Player", "Step")}};
}

QJsonObject sharedImageOf(const Deck& deck) {
  if (deck.shared == nullptr || deck.shared->image.isNull()) return {};
  const QImage& image = deck.shared->image;
  return {{"standIn", SharedImage::standIn.name()},
          {"width", image.width()},
          {"png", QString{toPng(image).toBase64()}}};
}

void writeHtml(const Deck& deck, QIODevice& file, const Progress& progress) {
  QJsonArray steps;
  for (std::size_t i = 0; i < deck.count; ++i) {
    if (progress) progress(static_cast<double>(i) / static_cast<double>(deck.count));
    // qCompress puts four bytes of length before the zlib stream.
    const QByteArray packed = qCompress(toSvg(deck.slide(i))).mid(4).toBase64();
    steps << QJsonObject{{"words", deck.words(i)}, {"picture", QString{packed}}};
  }
  // With no "<" left, nothing in the data can end the element that holds it.
  const QByteArray data = QJsonDocument{QJsonObject{{"steps", steps},
                                                    {"shared", sharedImageOf(deck)},
                                                    {"labels", playersWords()}}}
                              .toJson(QJsonDocument::Compact)
                              .replace('<', "\\u003c");
  const QString frame = builtInFile("player.html");
  file.write(frame
                 .arg(deck.title.toHtmlEscaped(), QString::fromUtf8(data),
                      qs(languageNames[std::to_underlying(language())]))
                 .toUtf8());
}

}  // namespace

void saveDeck(const Deck& deck, const QString& path, const Progress& progress) {
  saveFile(path, [&](QIODevice& file) {
    path.endsWith(".html", Qt::CaseInsensitive) ? writeHtml(deck, file, progress)
                                                : writePdf(file, deck.count, deck.slide, progress);
  });
}

}  // namespace locklab::ui
