#include "ui/compare/compare_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedLayout>

#include "core/scenario/errors.h"
#include "ui/compare/compare_sheet.h"
#include "ui/compare/compare_show.h"
#include "ui/compare/compare_view.h"
#include "ui/compare/study_form.h"
#include "ui/controls/job.h"
#include "ui/controls/notice.h"
#include "ui/controls/playback_bar.h"
#include "ui/model/built_in.h"
#include "ui/style/keys.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

namespace locklab::ui {
namespace {

const std::vector<std::string>& zooKeeperLocks() {
  static const std::vector<std::string> names{"zk-unordered", "zk-ordered"};
  return names;
}

}  // namespace

ComparePage::ComparePage(Runner& runner)
    : session_(runner),
      form_(new StudyForm),
      start_(makeButton(tr("▶ Compare"), "startCompare", "primary")),
      point_(makeChoice("point", tr("Which value of the sweep to show"))),
      export_(makeExportButton()),
      present_(makeButton(tr("Present"), "presentComparison", "link")),
      desk_(new QWidget),
      notice_(new Notice),
      placeholder_(makeLabel("", "heading")),
      stack_(new QStackedLayout),
      status_(makeLabel("", "caption")),
      progress_(new QProgressBar) {
  placeholder_->setAlignment(Qt::AlignCenter);
  placeholder_->setFont(sans(17));
  stack_->addWidget(placeholder_);
  status_->setObjectName("compareStatus");
  status_->setWordWrap(true);
  progress_->setTextVisible(false);
  progress_->setFixedWidth(260);
  progress_->hide();
  progress_->setAccessibleName(tr("Progress"));
  point_->setSizeAdjustPolicy(QComboBox::AdjustToContents);

  auto* foot = new QHBoxLayout;
  foot->addWidget(progress_);
  foot->addWidget(status_, 1);
  foot->addWidget(point_);
  foot->addWidget(new PlaybackBar{playhead_,
                                  [this](bool forward) {
                                    if (view_ != nullptr) view_->step(forward);
                                  },
                                  false});
  foot->addWidget(present_);
  explain(present_, tr("Present on a projector"), Qt::Key_F11);
  connect(present_, &QPushButton::clicked, this, &ComparePage::present);
  auto* body = new QVBoxLayout;
  body->setContentsMargins(10, 10, 10, 6);
  body->setSpacing(6);
  body->addWidget(notice_);
  body->addLayout(stack_, 1);
  body->addLayout(foot);
  (new QVBoxLayout{this})->addWidget(desk_);
  layout()->setContentsMargins({});
  auto* page = new QVBoxLayout{desk_};
  page->setContentsMargins({});
  page->setSpacing(0);
  page->addWidget(makeToolbar());
  page->addLayout(body, 1);

  connect(start_, &QPushButton::clicked, this,
          [this] { session_.isBusy() ? session_.cancel() : start(); });
  connect(form_, &StudyForm::submitted, this, &ComparePage::start);
  connect(point_, &QComboBox::activated, this, &ComparePage::showPoint);
  connect(&session_, &StudySession::progressed, this, &ComparePage::onProgress);
  connect(&session_, &StudySession::ended, this, &ComparePage::onEnded);
  connect(&session_, &StudySession::failed, notice_, &Notice::tell);
}

// It refers to the playhead, which would otherwise go first.
ComparePage::~ComparePage() {
  delete view_;
}

QWidget* ComparePage::makeToolbar() {
  QPushButton* back = makeButton(tr("◀ Lab"), "back");
  explain(back, tr("Back to the lab"), Qt::Key_Escape);
  connect(back, &QPushButton::clicked, this, &ComparePage::leave);
  explain(start_, tr("Run the recipes one after another, or cancel that"), Qt::Key_F5);
  start_->setFixedWidth(112);
  return makeToolbarOf({back, start_, form_, nullptr, export_});
}

QPushButton* ComparePage::makeExportButton() {
  QPushButton* button = makeButton(tr("Export"), "exportComparison", "menu");
  auto* menu = new QMenu{button};
  menu->setObjectName("comparisonMenu");
  for (const auto& [ending, name] : {std::pair{"pdf", tr("Slides (PDF)…")},
                                     {"html", tr("Player for a browser (HTML)…")},
                                     {"png", tr("Poster (PNG)…")},
                                     {"svg", tr("Poster (SVG)…")},
                                     {"csv", tr("Table of figures (CSV)…")}}) {
    menu->addAction(name, this, [this, chosen = ending] {
      askForNewFile(window(), runs_->title(), chosen,
                    [this, runs = runs_, shown = point()](const QString& path) {
                      notice_->tell(runJob(window(), tr("Exporting…"), [&](const Progress&) {
                        exportComparison(*runs, shown, path);
                      }));
                    });
    });
  }
  button->setMenu(menu);
  return button;
}

void ComparePage::compareOrderedAndUnordered() {
  form_->load(builtInScenario("fairness"), zooKeeperLocks());
  showRuns(nullptr);
  start();
}

void ComparePage::prepare(Scenario scenario) {
  if (scenario.requests == unlimitedRequests) {
    scenario.requests.reset();
    scenario.duration = std::max<Duration>(2s, 5 * scenario.work.high);
  }
  std::vector<std::string> recipes = zooKeeperLocks();
  if (scenario.recipe != recipes.back()) recipes.front() = scenario.recipe;
  form_->load(scenario, recipes);
  showRuns(nullptr);
  status_->setText(ComparedRuns{form_->study()}.settings().join("  ·  "));
}

void ComparePage::present() {
  show_ = new CompareShow{runs_, point(), playhead_};
  connect(show_, &CompareShow::left, this, &ComparePage::stopPresenting);
  desk_->hide();
  layout()->addWidget(show_);
  emit presentingChanged(true);
}

void ComparePage::stopPresenting() {
  if (show_ == nullptr) return;
  show_->hide();
  // Later, since one of its own keys may have asked for this.
  std::exchange(show_, nullptr)->deleteLater();
  desk_->show();
  playhead_.seek(runs_->calmMoment(point()));
  emit presentingChanged(false);
}

void ComparePage::leave() {
  stopPresenting();
  playhead_.pause();
  leaving_ = session_.isBusy();
  if (leaving_) return session_.cancel();
  emit left();
}

void ComparePage::start() {
  again_ = session_.isBusy();
  if (again_) return session_.cancel();
  notice_->hide();
  playhead_.pause();
  try {
    session_.start(form_->study());
  } catch (const InputError& error) {
    // The messages name the command line's flags, which mean nothing here.
    notice_->tell(
        QString{error.what()}.replace("--recipes", tr("Recipes")).replace("--sweep", tr("Sweep")));
  }
}

void ComparePage::onProgress(int done, int total, const QString& doing) {
  start_->setText(tr("■ Cancel"));
  present_->setEnabled(false);
  progress_->setRange(0, 2 * total);
  progress_->setValue(2 * done + 1);
  progress_->show();
  status_->setText(doing);
  placeholder_->setText(
      tr("The recipes run one after another, so that they do not disturb each other.\n\n%1")
          .arg(doing));
}

void ComparePage::onEnded(const std::shared_ptr<const ComparedRuns>& runs) {
  start_->setText(tr("▶ Compare"));
  progress_->hide();
  // A comparison that was cancelled leaves the last one in place.
  showRuns(runs ? runs : runs_);
  if (std::exchange(leaving_, false)) {
    emit left();
  } else if (again_) {
    start();
  }
  again_ = false;
}

void ComparePage::showRuns(std::shared_ptr<const ComparedRuns> runs) {
  runs_ = std::move(runs);
  placeholder_->setText(tr("Choose two or more recipes, then press Compare."));
  status_->setText(runs_ ? runs_->settings().join("  ·  ") : QString{});
  export_->setEnabled(runs_ != nullptr);
  present_->setEnabled(runs_ != nullptr);
  point_->clear();
  if (runs_ && runs_->study().sweep) {
    const Sweep& sweep = *runs_->study().sweep;
    point_->addItem(tr("Charts by %1; runs at %2").arg(qs(sweep.key), qs(sweep.values.back())));
    for (const std::string& value : sweep.values) point_->addItem(qs(sweep.key + " = " + value));
  }
  point_->setVisible(point_->count() > 0);
  showPoint();
}

std::size_t ComparePage::point() const {
  return point_->currentIndex() > 0 ? point_->currentIndex() - 1 : runs_->study().points() - 1;
}

void ComparePage::showPoint() {
  delete std::exchange(view_, nullptr);
  playhead_.restart(false);
  if (!runs_) return;
  view_ = new CompareView{runs_, point(), point_->currentIndex() == 0, playhead_};
  stack_->setCurrentIndex(stack_->addWidget(view_));
}

}  // namespace locklab::ui
