#pragma once

#include <memory>

#include "ui/model/playhead.h"
#include "ui/model/scene.h"

namespace locklab::ui {

/// The run that a group of views shows, at the playhead.
class Stage : public QObject {
  Q_OBJECT
 public:
  /// Begins with an empty run, so that there is always something to show.
  explicit Stage(Playhead& playhead);

  void show(std::shared_ptr<const Document> record);
  /// The record has grown.
  void refresh() { emit changed(); }

  Playhead& playhead() const { return playhead_; }
  const Document& record() const { return *record_; }
  const std::shared_ptr<const Document>& sharedRecord() const { return record_; }
  /// Valid until the playhead moves or the record changes.
  Scene scene() const;

 signals:
  /// Another run is shown. `changed` follows.
  void replaced();
  void changed();

 private:
  Playhead& playhead_;
  std::shared_ptr<const Document> record_;
  mutable Cursor cursor_;
};

}  // namespace locklab::ui
