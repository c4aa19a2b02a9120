#pragma once

#include "core/lesson/lesson.h"
#include "ui/style/text.h"

namespace locklab::ui {

/// That of the system, unless the user has chosen one.
Language preferredLanguage();
/// Holds for all text that is made from now on.
void setLanguage(Language language);
Language language();

inline QString say(const LessonText& text) {
  return qs(text.in(language()));
}

}  // namespace locklab::ui
