#pragma once

#include <QCoreApplication>

#include "core/text/message.h"

namespace locklab::ui {

inline QString qs(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A sentence of core, in the user's language.
inline QString say(const Message& message) {
  return qs(render(message, [](const char* english) {
    return QCoreApplication::translate("core", english).toStdString();
  }));
}

inline QString rough(Duration duration) {
  return qs(roughText(duration));
}

/// For a menu, which would take "&" for the mark of a key.
inline QString menuText(QString text) {
  return text.replace('&', "&&");
}

/// For a tooltip, which would take plain text with a tag in it for HTML.
inline QString plainTip(const QString& text) {
  return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace locklab::ui
