#include "ui/dialogs/reconcile_dialog.h"

#include "models/reading/qt_sql_reader.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"
#include "ui/widgets/log_drop.h"
#include "ui/widgets/log_groups.h"
#include "ui/widgets/period_picker.h"

#include <QDateTimeEdit>
#include <QTimer>

#include <algorithm>

namespace signalbox::console {
namespace {

std::optional<std::string> textIfAny(const QString& text) {
    return text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
}

class ReconcileDialog : public ActionDialog {
public:
    ReconcileDialog(const Shell& shell, QWidget* parent, const std::string& channel)
        : ActionDialog(shell, parent, "Reconcile with the receiver's log",
                       "Any text will do: an access log, JSON Lines, CSV or a mail log. Choose it, drop it here or "
                       "paste it. Nothing changes until you confirm.",
                       "Settle"),
          m_loader(shell.session.reads()), m_channel(makeComboBox("Channel")), m_logName(new ElidedLabel({}, "muted")),
          m_only(makeLineEdit("Only lines with", "Optional: what marks success in a log without statuses")),
          m_by(makeLineEdit("Match by", "Delivery ids, or a payload path")), m_groups(new LogGroups),
          m_verdict(new Banner), m_missing(makeComboBox("Missing ones")), m_period(new QWidget),
          m_since(makeTimeEdit("From", shell.session.clock())), m_until(makeTimeEdit("Until", shell.session.clock())) {
        static_cast<QBoxLayout*>(layout())->addStrut(860);
        buildLogRows();
        form()->addRow(m_groups);
        buildMissingRow();
        m_note = addNote(true);
        form()->addRow(m_verdict);
        m_groups->hide();
        keepOpenWhenStopped();
        setReady([] { return false; });
        onConfirm([this] {
            return [plan = m_plan, note = m_note->text().trimmed().toStdString()](
                       const Operator& actor, Progress& progress) { return plan->carryOut(actor, note, progress); };
        });
        acceptLogs(this, [this](const std::vector<LogSource>& logs) { setLogs(logs); });
        m_loader.loadRows(ChannelsQuery{},
                          [this, channel](const std::vector<ChannelRow>& all) { offerChannels(all, channel); });
    }

    void setLogs(const std::vector<LogSource>& logs) {
        if (!m_channel->isEnabled() || logs.empty())
            return;
        m_logs = logs;
        const QString names = toQString(LogSearch{{.logs = logs}}.logNames());
        m_logName->setText(names);
        if (!m_note->isModified())
            m_note->setText("Checked against " + names);
        search();
    }

private:
    void buildLogRows() {
        QPushButton* choose = makeButton("Choose a file…");
        QPushButton* paste = makeButton("Paste");
        m_channel->setMinimumContentsLength(24);
        addRow("Log", {choose, paste, m_logName, plainLabel("of"), m_channel}, m_logName);
        m_by->setFixedWidth(240);
        addRow("Only lines with", {m_only, plainLabel("Match by"), m_by}, m_only);
        choose->setFocus();

        connect(choose, &QPushButton::clicked, this, [this] {
            askForFiles(this, "The receiver's log", [this](const QStringList& paths) {
                std::vector<LogSource> logs;
                for (const QString& path : paths)
                    logs.push_back({path.toStdString()});
                setLogs(logs);
            });
        });
        connect(paste, &QPushButton::clicked, this, [this] { setLogs(logsOnClipboard()); });
        connect(m_channel, &QComboBox::activated, this, &ReconcileDialog::search);
        auto* pause = new QTimer(this);
        pause->setSingleShot(true);
        connect(pause, &QTimer::timeout, this, &ReconcileDialog::search);
        for (const QLineEdit* field : {m_only, m_by}) {
            connect(field, &QLineEdit::textEdited, this, [this, pause] {
                forgetSearch();
                pause->start(400);
            });
        }
    }

    void buildMissingRow() {
        m_missing->addItems({"Leave them ambiguous", "Send them again", "Discard them"});
        m_missing->setMinimumContentsLength(16);
        QBoxLayout* period = makeRow(m_period);
        for (QWidget* part : QWidgetList{plainLabel("The log covers"), m_since, plainLabel("to"), m_until})
            period->addWidget(part);
        auto* rest = new QWidget;
        addRow("Missing or failed", {m_missing, m_period, rest}, rest);
        m_period->hide();
        connect(m_missing, &QComboBox::activated, this, &ReconcileDialog::plan);
        for (QDateTimeEdit* time : {m_since, m_until}) {
            time->setDisplayFormat("yyyy-MM-dd HH:mm:ss.zzz");
            connect(time, &QDateTimeEdit::dateTimeChanged, this, [this] {
                m_periodIsTyped = true;
                plan();
            });
        }
    }

    void addRow(const QString& label, const QWidgetList& parts, const QWidget* stretching) {
        QBoxLayout* row = makeRow(addField(label, new QWidget));
        for (QWidget* part : parts)
            row->addWidget(part, part == stretching ? 1 : 0);
    }

    void offerChannels(std::vector<ChannelRow> channels, const std::string& wanted) {
        std::ranges::stable_sort(channels, std::greater(), &ChannelRow::ambiguous);
        for (const ChannelRow& channel : channels)
            m_channel->addItem(toQString(channel.name + " (" + words::count(channel.ambiguous) + " ambiguous)"),
                               toQString(channel.name));
        m_channel->setCurrentIndex(std::max(m_channel->findData(toQString(wanted)), 0));
        search();
    }

    /// What is on screen no longer stands for the form, and so cannot be confirmed.
    void forgetSearch() {
        abandonPreparing();
        m_search.reset();
        m_plan.reset();
        m_verdict->say(Tone::Info, {});
        updateButtons();
    }

    void search() {
        forgetSearch();
        m_groups->setReconciliation(nullptr);
        if (m_logs.empty() || m_channel->count() == 0)
            return;
        const LogSearch::Request request{m_channel->currentData().toString().toStdString(), m_logs,
                                         textIfAny(m_only->text()), textIfAny(m_by->text().trimmed())};
        prepare(
            "Reading the log…",
            [request](const Operator& actor, Progress& progress) {
                QtSqlReader reader(actor.forReading());
                return LogSearch::run(reader, request, progress);
            },
            [this](const std::shared_ptr<const LogSearch>& found) {
                m_search = found;
                if (!found)
                    return m_verdict->say(Tone::Warning, "Stopped. A part of a log proves nothing: give it again.");
                suggestPeriod();
                plan();
            });
    }

    void suggestPeriod() {
        const std::optional<LogPeriod> seen = m_search->periodCovered();
        if (m_periodIsTyped || !seen)
            return;
        const QSignalBlocker since(m_since);
        const QSignalBlocker until(m_until);
        m_since->setDateTime(toQDateTime(seen->since).toTimeSpec(m_since->timeSpec()));
        m_until->setDateTime(toQDateTime(seen->until).toTimeSpec(m_until->timeSpec()));
    }

    void plan() {
        const int choice = m_missing->currentIndex();
        m_period->setVisible(choice > 0);
        m_plan.reset();
        setReady([this] { return m_plan && m_plan->size() > 0; });
        if (!m_search)
            return;
        const LogPeriod period{toTimestamp(m_since->dateTime()), toTimestamp(m_until->dateTime())};
        try {
            m_plan = choice == 0 ? std::make_shared<Reconciliation>(m_search, std::nullopt, std::nullopt)
                                 : std::make_shared<Reconciliation>(
                                       m_search, period, choice == 1 ? Resolution::Resend : Resolution::Discard);
        } catch (const InvalidInput& mistake) {
            return m_verdict->say(Tone::Bad, asSentence(mistake.what()));
        }
        const Report preview = m_plan->preview();
        m_groups->setReconciliation(m_plan);
        m_verdict->say(preview.tone, toQString(preview.summary + ' ' + joined(preview.remarks, " ")).trimmed());
        setConfirmText(m_plan->sends() ? "Settle and send" : "Settle", choice > 0 ? Risk::High : Risk::Low);
        updateButtons();
    }

    Loader m_loader;
    std::vector<LogSource> m_logs;
    std::shared_ptr<const LogSearch> m_search;
    std::shared_ptr<const Reconciliation> m_plan;
    bool m_periodIsTyped = false;
    QComboBox* m_channel;
    QLabel* m_logName;
    QLineEdit* m_only;
    QLineEdit* m_by;
    LogGroups* m_groups;
    Banner* m_verdict;
    QComboBox* m_missing;
    QWidget* m_period;
    QDateTimeEdit* m_since;
    QDateTimeEdit* m_until;
    QLineEdit* m_note = nullptr;
};

} // namespace

void askToReconcile(const Shell& shell, QWidget* parent, const std::string& channel,
                    const std::vector<LogSource>& logs) {
    auto* dialog = new ReconcileDialog(shell, parent, channel);
    dialog->setLogs(logs);
    dialog->open();
}

void takeLogsDroppedOn(const Shell& shell, QWidget* page, const std::function<std::string()>& channel) {
    acceptLogs(page, [=](const std::vector<LogSource>& logs) { askToReconcile(shell, page, channel(), logs); });
}

} // namespace signalbox::console
