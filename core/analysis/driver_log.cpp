#include "core/analysis/driver_log.h"

#include "core/analysis/cause_phrases.h"
#include "core/scenario/words.h"

namespace locklab {

void DriverLog::add(const Event& event) {
  const auto content = [&] { return withoutControls((*texts_)[event.content]); };
  if (event.kind == Kind::Joined && library_.empty()) library_ = content();
  const bool threw = event.kind == Kind::DriverFailed;
  errors_ += threw ? 1 : 0;
  const bool exited = event.kind == Kind::Died && event.as<Death>() == Death::DriverExited;
  if ((!threw && !exited) || troubles_.size() == mostFindingsOfAKind) return;
  troubles_.push_back({event.worker,
                       event.at,
                       {threw ? phrase::libraryThrew : phrase::driverEnded,
                        {event.worker, Moment{event.at}, content()}}});
}

}  // namespace locklab
