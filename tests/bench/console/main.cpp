#include "models/status/plot.h"
#include "signalbox/definitions/definitions.h"
#include "signalbox/oversight/queries/events.h"
#include "tests/bench/console/engine_load.h"
#include "tests/bench/console/meters.h"
#include "tests/support/program.h"
#include "tests/support/test_database.h"
#include "ui/pages/pages.h"
#include "ui/widgets/flow_view.h"
#include "ui/widgets/step_flow.h"
#include "ui/widgets/trace_pane.h"
#include "ui/window/main_window.h"

#include <QtWidgets>

#include <QTest>

#include <future>

namespace {

using namespace signalbox;
using namespace signalbox::console;
using namespace signalbox::bench;

void printFigure(const QString& what, double value, const char* unit, double target = 0) {
    std::printf("| %-58s | %9.1f %-2s | %-11s | %s |\n", qPrintable(what), value, unit,
                target > 0 ? qPrintable(QString("< %1 %2").arg(target).arg(unit)) : "",
                target <= 0      ? "      "
                : value < target ? "met   "
                                 : "MISSED");
    std::fflush(stdout);
}

/// The real window, driven by clicks and keys.
class BenchConsole {
public:
    explicit BenchConsole(const Database& database, ChartRange range = ChartRange::FiveMinutes) {
        QSettings().clear();
        QSettings().setValue("chartRange", static_cast<int>(range));
        m_window.open({.name = "bench", .url = toQString(database.url())});
        m_window.show();
        millisecondsUntil([this] { return hasRows(); });
    }

    double openPage(const QString& title) {
        auto* sidebar = m_window.findChild<QListWidget*>("sidebar");
        return timed([&] { sidebar->setCurrentItem(sidebar->findItems(title, Qt::MatchExactly).at(0)); },
                     [this] { return hasRows(); });
    }

    /// Until the event's trace is on screen.
    double search(const QString& text, const QString& id) {
        auto* field = m_window.findChild<QLineEdit*>("search");
        field->setText(text);
        return timed([field] { QTest::keyClick(field, Qt::Key_Return); },
                     [&] {
                         const auto* pane = visible<TracePane>();
                         return pane && !pane->trace().sections.empty() &&
                                !pane->trace().sections.back().facts.empty() &&
                                pane->trace().sections.back().facts[0].value == id.toStdString();
                     });
    }

    double openStory(const QString& invoice) {
        auto* field = m_window.findChild<QLineEdit*>("search");
        field->setText(invoice);
        return timed([field] { QTest::keyClick(field, Qt::Key_Return); },
                     [&] {
                         return visible<TracePane>() &&
                                visible<TracePane>()->trace().title == "invoice " + invoice.toStdString();
                     });
    }

    void scroll() {
        if (!visible<RecordView>())
            return;
        for (int turn = 0; turn < 10; ++turn) {
            QTest::keyClick(visible<RecordView>(), turn < 3 ? Qt::Key_Down : Qt::Key_PageDown);
            runFor(60);
        }
        QTest::keyClick(visible<RecordView>(), Qt::Key_Home, Qt::ControlModifier);
        QTest::keyClick(visible<RecordView>(), Qt::Key_Escape);
    }

private:
    template <typename Widget>
    Widget* visible() const {
        const QList<Widget*> all = m_window.findChildren<Widget*>();
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }
    /// No maintenance has run, so one table stays empty.
    bool hasRows() const {
        if (const auto* map = visible<FlowView>())
            return !map->map().nodes.isEmpty();
        if (const auto* steps = visible<StepFlow>())
            return steps->count() > 1;
        const QList<RecordView*> tables = m_window.findChildren<RecordView*>();
        return visible<RecordView>() && std::ranges::none_of(tables, [](RecordView* table) {
                   return table->isVisible() && table->model()->rowCount() == 0 &&
                          table->accessibleName() != "Kept past retention";
               });
    }
    static double timed(const std::function<void()>& act, const std::function<bool()>& done) {
        QElapsedTimer elapsed;
        elapsed.start();
        act();
        millisecondsUntil(done);
        return static_cast<double>(elapsed.nsecsElapsed()) / 1e6;
    }

    Fleet m_fleet;
    MainWindow m_window{m_fleet, {}};
};

QStringList pageTitles() {
    QStringList titles;
    for (const PageEntry& entry : pageEntries()) {
        // These show no rows of their own.
        if (entry.id != "editor" && entry.id != "stories")
            titles.append(entry.title);
    }
    return titles;
}

// Each round has a new window, so that no page has rows from before.
void measureOpening(const test::TestDatabase& database, qint64 events) {
    QMap<QString, QList<double>> times;
    for (int round = 0; round < 5; ++round) {
        QElapsedTimer elapsed;
        elapsed.start();
        BenchConsole console(database);
        times["connect"].append(static_cast<double>(elapsed.elapsed()));
        for (const QString& title : pageTitles().mid(1)) {
            runFor(150);
            times[title].append(console.openPage(title));
        }
        for (const char* title : {"Channels", "Workflows"}) {
            BenchConsole monthly(database, ChartRange::Month);
            runFor(150);
            times[QString(title) + " over 30 days"].append(monthly.openPage(title));
        }
        for (const char* by : {"id", "key"}) {
            const QString key = "key-" + QString::number(QRandomGenerator::global()->bounded(events));
            const QString id = database.text(
                "select id from signalbox.event_log where key_hash = signalbox.key_hash($1)", key.toStdString());
            times[by].append(console.search(by == QString("id") ? id : key, id));
        }
    }
    printFigure("Overview on screen after connecting (median of 5)", percentile(times["connect"], 0.5), "ms", 1000);
    for (const QString& title : pageTitles().mid(1) + QStringList{"Channels over 30 days", "Workflows over 30 days"})
        printFigure("first opening of " + title + " (median of 5)", percentile(times[title], 0.5), "ms", 100);
    for (const char* by : {"id", "key"})
        printFigure(QString("search by ") + by + ", to the trace (median of 5)", percentile(times[by], 0.5), "ms", 100);
}

void measureStories(const test::TestDatabase& database, qint64 events) {
    Json document = currentDefinitions(database).document;
    for (const char* event : {"invoice.sent", "invoice.paid"})
        document.member("events").member(event).set("about", {{"invoice", "invoiceId"}});
    QElapsedTimer elapsed;
    elapsed.start();
    applyDefinitions(database, {"bench", toYaml(document)});
    int longestLag = 0;
    for (; database.count("subject_backlog") > 0; runFor(50))
        longestLag = std::max(
            longestLag,
            database.number(
                "select coalesce(signalbox.milliseconds(now() - min(emitted_at)), 0) from signalbox.internal_queue"));
    printFigure("indexing a new about on a fifth of the events", static_cast<double>(elapsed.elapsed()) / 1000, "s");
    printFigure("longest that an event waited for dispatch meanwhile", longestLag, "ms");
    QList<double> times;
    for (int round = 0; round < 5; ++round) {
        BenchConsole console(database);
        runFor(150);
        times.append(
            console.openStory("old-" + QString::number(QRandomGenerator::global()->bounded(events / 10) * 10)));
    }
    printFigure("search for an invoice, to its story (median of 5)", percentile(times, 0.5), "ms", 100);
}

void measureScanning(const test::TestDatabase& database) {
    const auto secondsOf = [](const std::function<void()>& work) {
        QElapsedTimer elapsed;
        elapsed.start();
        work();
        return static_cast<double>(elapsed.elapsed()) / 1000;
    };
    LibpqReader reader(database);
    const double bare = secondsOf([&] {
        reader.snapshot([&] {
            reader.run("select count(*) from signalbox.event_log where (payload ->> 'total')::numeric > 5000", {});
        });
    });
    const double listed = secondsOf([&] {
        ListQuery<EventFilter>{{.where = "total > 5000"}}.walk(reader, {}, Progress(),
                                                               [](const auto&) { return true; });
    });
    printFigure("a bare SQL scan of all payloads, on one core", bare, "s");
    printFigure("the same search with --where", listed, "s", 2 * bare);
}

void measureUse(MeteredApplication& application, const test::TestDatabase& database, int seconds) {
    BenchConsole console(database);
    const auto useFor = [&](int span) {
        for (const QDeadlineTimer end(span * 1000LL); !end.hasExpired();) {
            for (const QString& title : pageTitles()) {
                console.openPage(title);
                runFor(title == "Overview" || title == "Events" ? 3000 : 200);
                console.scroll();
            }
        }
        return residentMegabytes();
    };
    application.takeStalls();
    const double halfway = useFor(seconds / 2);
    const double atEnd = useFor(seconds / 2);
    const QList<double> stalls = application.takeStalls();
    printFigure(QString("GUI thread stall, 99th percentile of %1").arg(stalls.size()), percentile(stalls, 0.99), "ms",
                16);
    printFigure("GUI thread stall, longest", percentile(stalls, 1), "ms");
    printFigure("memory halfway through", halfway, "MB", 250);
    printFigure("memory at the end", atEnd, "MB", 250);
}

void measureIdle(const test::TestDatabase& database, const test::Program& worker) {
    const BenchConsole console(database);
    runFor(15'000);
    const double consoleBefore = processorSeconds(QCoreApplication::applicationPid());
    const double workerBefore = processorSeconds(worker.id());
    runFor(20'000);
    printFigure("idle console, of a core", (processorSeconds(QCoreApplication::applicationPid()) - consoleBefore) * 5,
                "%", 1);
    printFigure("idle worker, of a core", (processorSeconds(worker.id()) - workerBefore) * 5, "%", 1);
}

void measureWatching(const test::TestDatabase& database) {
    QSettings().clear();
    for (int number = 0; number < 10; ++number)
        saveProfile({.name = QString::number(number), .url = toQString(database.url())});
    Fleet fleet;
    fleet.watchSaved();
    runFor(10'000);
    const double before = processorSeconds(QCoreApplication::applicationPid());
    runFor(20'000);
    printFigure("ten watched profiles, of a core", (processorSeconds(QCoreApplication::applicationPid()) - before) * 5,
                "%", 1);
}

void measureSlowdown(const test::TestDatabase& database, int seconds) {
    const auto throughput = [&] {
        auto result = std::async(std::launch::async,
                                 [&] { return engineThroughput(database, std::chrono::seconds(seconds / 12 + 1)); });
        while (result.wait_for(Duration(0)) != std::future_status::ready)
            runFor(200);
        return result.get();
    };
    QList<double> losses;
    for (int round = 0; round < 5; ++round) {
        const double before = throughput();
        double watched = 0;
        {
            BenchConsole console(database);
            watched = throughput() / 2;
            console.openPage("Events");
            watched += throughput() / 2;
        }
        losses.append(100 * (1 - 2 * watched / (before + throughput())));
    }
    printFigure(QString("engine slowed (median of 5, from %1 to %2)")
                    .arg(percentile(losses, 0), 0, 'f', 1)
                    .arg(percentile(losses, 1), 0, 'f', 1),
                percentile(losses, 0.5), "%", 5);
}

} // namespace

int main(int argc, char** argv) {
    if (argc == 3 && argv[1] == std::string("worker"))
        runWorker(Database(argv[2]));
    if (argc == 3 && argv[1] == std::string("emitter"))
        runEmitter(Database(argv[2]), 2000);

    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // The offscreen platform warns of size hints at every change of page.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    MeteredApplication application(argc, argv);
    QApplication::setOrganizationName("signalbox");
    QCommandLineParser parser;
    parser.setApplicationDescription("Measures the console on a large database while 2,000 events a second come in.");
    parser.addHelpOption();
    parser.addOptions({{"events", "Events in the database.", "N", "10000000"},
                       {"waits", "Open waits.", "N", "1000000"},
                       {"failures", "Ambiguous and failed effects.", "N", "100000"},
                       {"seconds", "How long the console is used for stalls and memory.", "N", "120"}});
    parser.process(application);
    const qint64 events = std::max(parser.value("events").toLongLong(), 1000LL);
    const int seconds = std::max(parser.value("seconds").toInt(), 2);
    theme::apply();

    test::TestServer server({"fsync=on", "synchronous_commit=on", "shared_buffers=1GB", "max_wal_size=8GB"});
    const test::TestDatabase database(server);
    std::fprintf(stderr, "Seeding %s\n", database.url().c_str());
    seed(database, events, std::max(parser.value("waits").toLongLong(), 2LL),
         std::max(parser.value("failures").toLongLong(), 4LL));
    std::printf("%s events, %s open waits, %s open failures\n\n| figure | measured | target | |\n|---|--:|---|---|\n",
                qPrintable(formatCount(database.count("event_log"))), qPrintable(formatCount(database.count("waits"))),
                qPrintable(formatCount(database.count("open_failures"))));

    const test::Program worker(QCoreApplication::applicationFilePath(), {"worker", toQString(database.url())});
    {
        const test::Program emitter(QCoreApplication::applicationFilePath(), {"emitter", toQString(database.url())});
        runFor(2000);
        const auto emitted = [&] {
            return database.number("select sum(value) from signalbox.counters where metric = 'emitted'");
        };
        const int before = emitted();
        QElapsedTimer elapsed;
        elapsed.start();
        measureOpening(database, events);
        measureStories(database, events);
        measureUse(application, database, seconds);
        printFigure("events that came in meanwhile",
                    (emitted() - before) * 1000.0 / static_cast<double>(elapsed.elapsed()), "/s");
    }
    measureScanning(database);
    measureIdle(database, worker);
    measureWatching(database);
    measureSlowdown(database, seconds);
    waitForBackgroundWork();
}
