#include "ui/dialogs/apply_dialog.h"

#include "models/forms/definition_draft.h"
#include "signalbox/definitions/revisions.h"
#include "signalbox/oversight/traces/change_traces.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"
#include "ui/dialogs/long_text_dialog.h"
#include "ui/widgets/card.h"
#include "ui/widgets/trace_pane.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QProgressBar>

namespace signalbox::console {
namespace {

/// A plan, or the mistakes that prevent one.
struct Planned {
    std::optional<DefinitionsPlan> plan;
    Trace trace;
};

Planned plannedBy(const Planner& planner, const Operator& actor) try {
    DefinitionsPlan plan = planner(actor);
    Trace trace = traceOf(plan.changes);
    return {std::move(plan), std::move(trace)};
} catch (const InvalidInput& error) {
    Trace trace{"It cannot be applied"};
    for (const std::string& line : splitAt(error.what(), '\n'))
        trace.findings.push_back({Tone::Bad, line});
    return {std::nullopt, trace};
}

class GoLiveDialog : public ActionDialog {
public:
    GoLiveDialog(const Shell& shell, QWidget* parent, const QString& title, const Planner& planner)
        : ActionDialog(shell, parent, title,
                       "It takes effect at once, all or nothing, and the history can bring back what it replaces.",
                       "Apply"),
          m_session(shell.session), m_changes(makePane("Changes")), m_backtest(makePane("Backtest")),
          m_period(makeComboBox("Period")), m_stop(makeButton("Stop", "flat")), m_progress(new QProgressBar),
          m_eventLoader(shell.session.reads()) {
        addPanes();
        form()->addRow(m_moves);
        m_moves->hide();
        const QLineEdit* note = addNote();
        form()->itemAt(form()->rowCount() - 1, QFormLayout::FieldRole)->widget()->setFocus();
        setReady([this] { return m_plan && !m_plan->changes.changes.empty(); });
        onConfirm([this, note] {
            m_backtestJob.stop();
            return [plan = *m_plan, moves = m_moves->isChecked(),
                    why = note->text().toStdString()](const Operator& actor, Progress& progress) {
                Report report = plan.apply(actor, why);
                if (moves)
                    report.summary += ' ' + plan.takenBack.move(actor, why, progress).summary;
                return report;
            };
        });
        connect(m_period, &QComboBox::activated, this, &GoLiveDialog::runBacktest);
        connect(m_stop, &QPushButton::clicked, &m_backtestJob, &Job::stop);
        connect(m_backtest, &TracePane::linkOpened, this, &GoLiveDialog::showEventOf);
        connect(&m_backtestJob, &Job::failed, this, [this](const QString& message) {
            showBacktest({"It could not be tried", {}, {{Tone::Bad, message.toStdString()}}});
        });
        connect(&m_backtestJob, &Job::progressed, this, [this](qint64 done, qint64 total, const QString& text) {
            m_progress->setValue(total > 0 ? static_cast<int>(done * 100 / total) : 0);
            m_backtest->setTrace({text.toStdString() + "…"}, true);
        });
        prepare(
            "Comparing…", [planner](const Operator& actor, Progress&) { return plannedBy(planner, actor); },
            [this](const Planned& planned) { takePlan(planned); });
    }

private:
    TracePane* makePane(const QString& name) {
        auto* pane = new TracePane(m_session.clock());
        pane->setAccessibleName(name);
        pane->setProperty("role", "below");
        pane->setFixedSize(470, 380);
        connect(pane, &TracePane::longTextOpened, this,
                [this](const QString& title, const QString& text) { showLongText(this, title, text); });
        return pane;
    }

    void addPanes() {
        for (const auto& [text, hours] :
             {std::pair("Last hour", 1), std::pair("Last 24 hours", 24), std::pair("Last 7 days", 168)})
            m_period->addItem(text, hours);
        m_period->setCurrentIndex(1);
        m_period->setEnabled(false);
        m_progress->setTextVisible(false);
        m_progress->setAccessibleName("Progress of the backtest");
        auto* both = new QWidget;
        QBoxLayout* row = makeRow(both, 0, theme::roomy);
        for (TracePane* pane : {m_changes, m_backtest}) {
            auto* card = new Card(pane->accessibleName());
            card->header()->addStrut(30);
            card->body()->setContentsMargins(0, 0, 0, theme::tight);
            card->body()->addWidget(pane);
            row->addWidget(card);
            if (pane == m_backtest) {
                for (QWidget* control : QWidgetList{m_progress, m_stop, m_period})
                    card->header()->addWidget(control);
            }
        }
        form()->addRow(both);
        showBacktest({});
    }

    void takePlan(const Planned& planned) {
        m_plan = planned.plan;
        m_changes->setTrace(planned.trace, false);
        m_period->setEnabled(m_plan.has_value());
        if (!m_plan)
            return;
        m_moves->setText("Move the " + countOf(m_plan->takenBack.count(), "live execution") +
                         " to the restored version");
        m_moves->setVisible(m_plan->takenBack.count() > 0);
        const auto removals =
            std::ranges::count(m_plan->changes.changes, DefinitionChange::Action::Remove, &DefinitionChange::action);
        if (removals > 0)
            setConfirmText("Apply, and remove " + formatCount(removals), Risk::High);
        updateButtons();
        runBacktest();
    }

    void runBacktest() {
        m_backtest->setTrace({"Trying it on stored events…"}, false);
        m_progress->setValue(0);
        m_progress->show();
        m_stop->show();
        const Timestamp since =
            toTimestamp(m_session.clock().now()) - std::chrono::hours(m_period->currentData().toInt());
        m_backtestJob.start(
            [files = m_plan->files, since, database = m_session.actor().forReading()](Progress& progress) {
                const CheckedDefinitions checked(files, CheckedDefinitions::outsideEvents(database));
                checked.requireValid();
                return traceOf(backtest(database, checked, since, progress));
            },
            [this](const Trace& trace) { showBacktest(trace); });
    }

    void showBacktest(const Trace& trace) {
        m_progress->hide();
        m_stop->hide();
        m_backtest->setTrace(trace, false);
    }

    /// Here, as going to its page would end the review.
    void showEventOf(const Link& link) {
        if (const auto execution = link.as<ExecutionFilter>())
            return showInputOf(*execution);
        m_eventLoader.load(
            [link](Reader& reader) {
                return ListQuery<EventFilter>{link.as<EventFilter>().value()}.read(reader, {.whole = true}).rows;
            },
            [this](const std::vector<EventRow>& rows) {
                for (const EventRow& row : rows)
                    showLongText(this, toQString(row.name + ' ' + row.id.text()),
                                 toQString(indentedJson(row.payload.text)));
            });
    }

    void showInputOf(const ExecutionFilter& execution) {
        m_eventLoader.load(
            [execution](Reader& reader) {
                return ListQuery<ExecutionFilter>{execution}.read(reader, {.whole = true}).rows;
            },
            [this](const std::vector<ExecutionRow>& rows) {
                for (const ExecutionRow& row : rows)
                    showLongText(this, toQString(row.task + ' ' + row.id.text()),
                                 toQString(indentedJson(row.input.text)));
            });
    }

    Session& m_session;
    TracePane* m_changes;
    TracePane* m_backtest;
    QComboBox* m_period;
    QPushButton* m_stop;
    QProgressBar* m_progress;
    QCheckBox* m_moves = new QCheckBox;
    Loader m_eventLoader;
    Job m_backtestJob;
    std::optional<DefinitionsPlan> m_plan;
};

void askToApplyPaths(const Shell& shell, QWidget* parent, const QStringList& paths) {
    askToGoLive(shell, parent,
                "Replace the definitions with " +
                    (paths.size() == 1 ? QFileInfo(paths.first()).fileName() : countOf(paths.size(), "file")),
                [paths](const Operator& actor) {
                    std::vector<std::string> all;
                    std::ranges::transform(paths, std::back_inserter(all), &QString::toStdString);
                    return DefinitionsPlan::of(actor, readDefinitionsFiles(all));
                });
}

} // namespace

QStringList definitionsFileTypes() {
    return {"Definitions (*.yaml *.yml)", "All files (*)"};
}

void askToGoLive(const Shell& shell, QWidget* parent, const QString& title, const Planner& plan,
                 const std::function<void()>& applied) {
    auto* dialog = new GoLiveDialog(shell, parent, title, plan);
    if (applied)
        QObject::connect(dialog, &QDialog::accepted, parent, applied);
    dialog->open();
}

void askToApplyFiles(const Shell& shell, QWidget* parent) {
    askForFiles(
        parent, "Apply definitions", [=](const QStringList& paths) { askToApplyPaths(shell, parent, paths); },
        definitionsFileTypes());
}

void askToApplyFolder(const Shell& shell, QWidget* parent) {
    askForFolder(parent, "Apply a folder of definitions",
                 [=](const QString& path) { askToApplyPaths(shell, parent, {path}); });
}

void askToRemoveDefinition(const Shell& shell, QWidget* parent, DefinitionKind kind, const QString& name) {
    askToGoLive(shell, parent, "Remove the " + toQString(nameOf(kind)) + ' ' + name,
                [kind, name](const Operator& actor) {
                    const StoredDefinitions base = currentDefinitions(actor.forReading());
                    Json edited = base.document;
                    removeEntry(edited, kind, name);
                    return DefinitionsPlan::ofEdit(actor, "the console", base, edited);
                });
}

void askToRollBack(const Shell& shell, QWidget* parent, int revision) {
    askToGoLive(shell, parent, "Roll back to revision " + QString::number(revision),
                [revision](const Operator& actor) { return DefinitionsPlan::ofRollback(actor, revision); });
}

} // namespace signalbox::console
