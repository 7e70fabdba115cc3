#include "signalbox/oversight/queries/timeline.h"
#include "ui/pages/page.h"

#include <QApplication>
#include <QClipboard>

namespace signalbox::console {
namespace {

class TimelinePage : public Page {
public:
    explicit TimelinePage(const Shell& shell)
        : Page(shell, "Timeline", "What went wrong and when it ended, and who did what"), m_loader(session().reads()),
          m_period(makeComboBox("Period")), m_whole(new ElidedLabel({}, "muted")) {
        for (const auto& [text, hours] : {std::pair{"Last 12 hours", 12},
                                          {"Last 24 hours", 24},
                                          {"Last 3 days", 72},
                                          {"Last 7 days", 168},
                                          {"Last 30 days", 720}})
            m_period->addItem(text, hours);
        m_period->setMinimumContentsLength(12);
        TimelinePage::refreshAfterAction();
        header()->addWidget(m_period);
        addCommand(
            header(),
            {.text = "Copy as Markdown", .shortcut = "Ctrl+Shift+C", .run = [this] { copy(); }, .changes = false});

        using enum Column::Kind;
        m_table = makeTable<TimelineRow>(
            "Timeline", {{&TimelineRow::at, "When", Time, 116},
                         {"kind", [](const TimelineRow& row) { return Cell(row.status(), {}); }, "Kind", Badge, 100},
                         {"what", &TimelineRow::sentence, "What happened", Text, 400}});
        m_table->setPlaceholder("Nothing happened in this time.");
        m_table->setCopied("entry",
                           [](const Record& record) { return toQString(record.as<TimelineRow>().sentence()); });
        auto* card = new Card;
        card->body()->setContentsMargins(0, theme::tight, 0, 0);
        card->body()->addWidget(m_table, 1);
        QBoxLayout* bar = card->addActionBar();
        bar->addWidget(m_whole, 1);
        addCommand(bar, {.text = "Show",
                         .run = [this] { openCurrent(); },
                         .applies = [this] { return m_table->current() && m_table->current()->place(); },
                         .changes = false});
        body()->addWidget(card, 1);
        setFocusProxy(m_table);
        connect(m_table, &RecordView::rowOpened, this, &TimelinePage::openCurrent);
        connect(m_period, &QComboBox::activated, this, &TimelinePage::refreshAfterAction);
        connect(&m_loader, &Loader::failed, this, &TimelinePage::showError);
    }

private:
    void openCurrent() {
        if (const auto row = m_table->current())
            shell().go(row->place());
    }

    void copy() {
        const Clock& clock = session().clock();
        const auto timeText = [&clock](Timestamp time) {
            return clock.zoned(toQDateTime(time)).toString("MMM d HH:mm:ss").toStdString();
        };
        const QString title = session().profile().name + ": " + m_period->currentText().toLower() + ", until " +
                              clock.zoned(clock.now()).toString("yyyy-MM-dd HH:mm t") +
                              (isCut() ? " (only the latest entries)" : "");
        QApplication::clipboard()->setText(
            toQString(timelineAsMarkdown(title.toStdString(), m_table->rows(), timeText)));
        shell().say("Copied " + countOf(m_table->model()->rowCount(), "entry", "entries") + " as Markdown.");
    }

    bool isCut() const { return m_table->model()->rowCount() >= TimelineQuery().limit; }

    void refresh() override {
        if (!m_loader.isBusy())
            refreshAfterAction();
    }

    void refreshAfterAction() override {
        const Timestamp since =
            toTimestamp(session().clock().now()) - std::chrono::hours(m_period->currentData().toInt());
        m_loader.loadRows(TimelineQuery{since}, [this](const std::vector<TimelineRow>& rows) {
            showError({});
            m_table->setRows(rows);
            const qint64 open = std::ranges::count(rows, Happening::Open, &TimelineRow::kind);
            m_whole->setText((isCut() ? "The latest " : "") + countOf(std::ssize(rows), "entry", "entries") +
                             (open > 0 ? ", " + formatCount(open) + " still open" : ""));
        });
    }

    Loader m_loader;
    QComboBox* m_period;
    QLabel* m_whole;
    Table<TimelineRow>* m_table = nullptr;
};

} // namespace

PageEntry timelinePage() {
    return {"timeline", "Timeline", makePage<TimelinePage>};
}

} // namespace signalbox::console
