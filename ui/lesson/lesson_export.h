#pragma once

#include "core/lesson/lesson.h"
#include "core/scenario/errors.h"
#include "ui/model/document.h"

namespace locklab::ui {

using Simulate = std::function<std::shared_ptr<const Document>(const Scenario&)>;

/// Writes all of a lesson's slides, from simulated runs and in the present language, as a PDF or a
/// player for a browser. Throws InputError for another ending, and SystemError.
void exportLesson(const Lesson& lesson, const Simulate& simulate, const QString& path,
                  const Progress& progress = {});

}  // namespace locklab::ui
