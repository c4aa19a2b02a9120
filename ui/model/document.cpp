#include "ui/model/document.h"

#include "core/formats/file_kind.h"
#include "core/recording/recording_reader.h"
#include "core/scenario/errors.h"
#include "core/scenario/words.h"
#include "core/text/describe.h"
#include "core/text/phrases.h"
#include "ui/style/text.h"

namespace locklab::ui {

Document::Document(JepsenHistory history) : RunRecord(history.header) {
  for (const Event& event : std::exchange(history.events, {})) append(event);
  jepsen_ = std::move(history);
}

std::shared_ptr<Document> Document::read(const std::string& path, const Progress& progress) {
  if (kindOfFile(path) == FileKind::Jepsen) {
    auto history = std::make_shared<Document>(readJepsenFile(path, progress));
    history->source = path;
    return history;
  }
  RecordingReader reader{path};
  auto document = std::make_shared<Document>(reader.header());
  document->source = path;
  while (document->readFrom(reader)) {
    if (progress) progress(reader.progress());
  }
  return document;
}

bool Document::readFrom(RecordingReader& reader) {
  const std::span<const Event> events = reader.next();
  if (history().size() + events.size() > mostEvents) {
    throw InputError(
        Error::tr("The recording has more than {} events, the most that can be shown or exported. "
                  "`locklab check` reads any number.",
                  mostEvents));
  }
  for (const Event& event : events) append(event);
  wall = reader.wall();
  return !events.empty();
}

QString Document::textOf(const Event& event) const {
  return say(describe(event, texts()));
}

QString Document::textOf(TextId text) const {
  return qs(texts()[text]);
}

QString Document::laneName(WorkerId id) const {
  if (jepsen_ && indexOf(id) < jepsen_->laneNames.size()) {
    return QCoreApplication::translate("Document", "Process %1")
        .arg(qs(jepsen_->laneNames[indexOf(id)]));
  }
  return QCoreApplication::translate("Document", "Worker %1").arg(number(id));
}

QString Document::title() const {
  const Scenario& scenario = header().scenario;
  return qs(withoutControls(scenario.title.empty() ? scenario.recipe : scenario.title));
}

Headline Document::headlineAt(Time time, const State& state) const {
  if (!jepsen_) return locklab::headlineAt(time, header(), analysis(), state);
  Headline headline{{jepsen_->exclusion, Verdict::None, Verdict::None},
                    headlineOf(*jepsen_),
                    {phrase::verbatim, {title().toStdString()}}};
  for (const Finding& finding : findings()) {
    headline.detail = finding.cause.text;
    headline.findingAt = finding.at;
  }
  return headline;
}

std::vector<Finding> Document::findings() const {
  if (jepsen_) return {jepsen_->findings.begin(), jepsen_->findings.end()};
  return analysis().findingsAt(analysis().end());
}

}  // namespace locklab::ui
