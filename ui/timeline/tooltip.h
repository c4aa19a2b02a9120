#pragma once

#include <QString>

#include "core/analysis/run_record.h"

namespace locklab::ui {

/// What a worker was doing at a moment, and who was in its way.
QString describeLaneAt(const RunRecord& record, WorkerId worker, Time time, Time end);
/// Whom the server named as owner at a moment.
QString describeOwnerAt(const RunRecord& record, LockId lock, Time time, Time end);

}  // namespace locklab::ui
