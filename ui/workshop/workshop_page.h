#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/model/session.h"
#include "ui/workshop/draft.h"

class QLabel;
class QPushButton;

namespace locklab::ui {

class Card;
class CodeEditor;
class Notice;
class TaskPanel;

/// The page on which a user writes a lock, or answers an exercise.
class WorkshopPage : public QWidget {
  Q_OBJECT

 public:
  /// A script is run in `labsScenario`, as that stands at the time.
  WorkshopPage(Draft& draft, Runner& runner, Session& session, const Scenario& labsScenario,
               QWidget* engineChoice);

  /// Shows the scenario's script, if it has one that the editor does not.
  void takeUp(const Scenario& scenario);
  /// A script or an exercise. A problem is shown on the page.
  void open(const QString& path);
  /// Goes to the line of an error, if that is in the draft.
  bool showIfItsOwn(const QString& error);
  /// Does `next` once the draft has been saved or given up, which may be at once or never.
  void offerToSaveThen(const std::function<void()>& next);

 signals:
  void left();
  void runWanted(const locklab::Scenario& scenario);
  void searchWanted(const locklab::Scenario& scenario);

 private:
  QWidget* makeToolbar(QWidget* engineChoice);
  QWidget* makeResult();
  void replaceDraft(const Draft& draft);
  void startFrom(const QString& example);
  void showDraft();
  void refreshHeading();
  void askToOpen();
  void save(const std::function<void()>& next = {});
  /// Nothing if the draft has an error, which is then shown.
  std::optional<Scenario> scenarioOfDraft();
  void audit(const Scenario& scenario);
  void check();
  /// Marks the line that an error names.
  void tell(const QString& text, bool isBad, std::optional<Scenario> evidence = {});
  int lineIn(const QString& error) const;

  Draft& draft_;
  Runner& runner_;
  Session& session_;
  const Scenario& labsScenario_;
  Notice* notice_;
  TaskPanel* task_;
  CodeEditor* editor_;
  Card* editorCard_;
  QLabel* result_;
  QPushButton* showRun_;
  QPushButton* check_;
  QList<QPushButton*> forScripts_;
  /// The run behind the result that is shown.
  std::optional<Scenario> evidence_;
  QTimer afterTyping_;
};

}  // namespace locklab::ui
