#include "app/demo/demo.h"
#include "app/demo/incident.h"
#include "app/demo/slow_day.h"
#include "signalbox/oversight/queries/definitions.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"

#include <QTcpSocket>

namespace signalbox::console {
namespace {

/// Stands for the world outside Signalbox: where an incident comes from, and the people who mend it and have the logs.
class IncidentPanel : public QWidget {
public:
    explicit IncidentPanel(const Shell& shell)
        : m_shell(shell), m_loader(shell.session.reads()), m_text(paragraph({}, "muted")),
          m_slow(makeButton("Start a slow day")), m_start(makeButton("Start an incident")),
          m_mend(makeButton("Fix the causes…")), m_save(makeButton("Save ledger's log…")) {
        QBoxLayout* column = makeColumn(this, theme::gap, theme::tight);
        m_text->setFont(theme::font(12));
        for (QWidget* part : QWidgetList{m_text, m_slow, m_start, m_mend, m_save})
            column->addWidget(part);
        connect(m_slow, &QPushButton::clicked, this, &IncidentPanel::toggleSlowDay);
        connect(m_start, &QPushButton::clicked, this, &IncidentPanel::start);
        connect(m_mend, &QPushButton::clicked, this, &IncidentPanel::askToMend);
        connect(m_save, &QPushButton::clicked, this, &IncidentPanel::askToSaveLog);
        connect(&shell.session, &Session::acted, this, &IncidentPanel::readStage);
        showStage(IncidentStage::None);
        readStage();
    }

private:
    void readStage() {
        m_loader.loadRows(LatestRevisionQuery{}, [this](const std::vector<RevisionRow>& latest) {
            showStage(latest.empty() ? IncidentStage::None : incidentStageOf(latest.front().document.parsed()));
        });
    }

    void showStage(IncidentStage stage) {
        m_text->setText(stage == IncidentStage::Raging   ? "See what is wrong, have it fixed, then settle it."
                        : stage == IncidentStage::Mended ? "The causes are fixed. Settle what is left."
                                                         : "Try a bad day:");
        m_start->setText(stage == IncidentStage::None ? "Start an incident" : "Start another");
        m_slow->setVisible(stage == IncidentStage::None || m_isSlow);
        m_start->setVisible(stage != IncidentStage::Raging);
        m_mend->setVisible(stage == IncidentStage::Raging);
        m_save->setVisible(stage != IncidentStage::None);
    }

    ActionDialog* dialogFor(const QString& title, const QString& text, const QString& button,
                            const ActionDialog::Work& work) {
        auto* dialog = new ActionDialog(m_shell, this, title, text, button);
        dialog->onConfirm([work] { return work; });
        return dialog;
    }

    void start() {
        // A port that is taken and not listened on refuses every connection.
        if (m_closed.localPort() == 0 && !m_closed.bind(QHostAddress::LocalHost))
            return m_shell.say("The incident cannot start: " + m_closed.errorString());
        const bool isFirst = m_save->isHidden();
        ActionDialog* dialog = dialogFor("Start an incident", "It adds to what is still open.", "Start",
                                         [port = m_closed.localPort()](const Operator& actor, Progress&) {
                                             startIncident(actor.forWriting(), port, actor.name());
                                             return Report{"Something is about to go wrong on 3 of 30 channels."};
                                         });
        // The button for another comes where "Fix the causes" has just been.
        if (!isFirst)
            return dialog->open();
        dialog->confirm();
        m_shell.go(OverviewPlace{});
    }

    void toggleSlowDay() {
        m_isSlow = !m_isSlow;
        m_slow->setText(m_isSlow ? "End the slow day" : "Start a slow day");
        dialogFor("A slow day", {}, "Try again", [isSlow = m_isSlow](const Operator& actor, Progress&) {
            setSlowDay(actor.forWriting(), isSlow);
            return Report{isSlow ? "Something has become slow, and nothing will fail. Can you find it?"
                                 : "The carrier is quick again."};
        })->confirm();
    }

    void askToMend() {
        dialogFor("Fix the causes",
                  "This is what you would ask of other teams. The ledger answers in time again, crm gets a new token, "
                  "shipping is back, and the workflow renew-plan loses its typo. What has gone wrong so far is still "
                  "yours to settle.",
                  "Fix them",
                  [](const Operator& actor, Progress&) {
                      mendIncident(actor.forWriting(), actor.name());
                      return Report{"The causes are fixed."};
                  })
            ->open();
    }

    void askToSaveLog() {
        askForFile(
            this, "Save the log of ledger's receiver", {"Logs (*.log)"}, "ledger.log", [this](const QString& path) {
                dialogFor("Save the log", "To " + path, "Try again", [path](const Operator& actor, Progress&) {
                    return Report{"Saved " +
                                  words::count(saveLedgerLog(actor.forReading(), path.toStdString()), "line") + '.'};
                })->confirm();
            });
    }

    Shell m_shell;
    Loader m_loader;
    QTcpSocket m_closed;
    QLabel* m_text;
    bool m_isSlow = false;
    QPushButton* m_slow;
    QPushButton* m_start;
    QPushButton* m_mend;
    QPushButton* m_save;
};

} // namespace

QWidget* makeIncidentPanel(const Shell& shell) {
    return new IncidentPanel(shell);
}

} // namespace signalbox::console
