#pragma once

#include <QWidget>

#include "ui/model/session.h"

class QPushButton;

namespace locklab::ui {

class ScenarioForm;

/// The buttons that hurt a run.
class FaultBar : public QWidget {
  Q_OBJECT
 public:
  FaultBar(Session& session, Stage& stage, ScenarioForm& form);

 private:
  QPushButton* add(const QString& text, const char* name, const QString& purpose, Qt::Key key);
  bool isRunning() const { return session_.takesFaults(); }
  const State& present() const { return session_.faultTarget(); }
  WorkerId victim() const;
  /// Whom the server names, for the first lock that is taken.
  WorkerId owner() const;
  QString whyNot(const QPushButton* button) const;
  bool expiry() const;
  void toggleExpiry();
  void resumeAll();
  void refresh();

  Session& session_;
  Stage& stage_;
  ScenarioForm& form_;
  QPushButton* kill_;
  QPushButton* pause_;
  QPushButton* cutOff_;
  QPushButton* resume_;
  QPushButton* expire_;
  QPushButton* expiry_;
};

}  // namespace locklab::ui
