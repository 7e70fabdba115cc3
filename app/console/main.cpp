#include "app/database/private_database.h"
#include "app/demo/demo.h"
#include "signalbox/core/log.h"
#include "signalbox/core/process_identity.h"
#include "ui/theme/theme.h"
#include "ui/window/desk.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSocketNotifier>

#include <sys/eventfd.h>

#include <csignal>
#include <cstdio>

namespace {

using namespace signalbox;
using namespace signalbox::console;

[[noreturn]] void refuse(const QString& message) {
    std::fprintf(stderr, "signalbox: %s\n", qPrintable(message));
    std::exit(2);
}

struct Start {
    Profile profile;
    /// The user has named the database.
    bool isChosen = false;
    std::optional<SharedLink> link = {};
};

// It needs no display, so that --help and a mistake are answered anywhere.
Start startFromArguments(int argc, char** argv, const Profile& own, const Profile& demo) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("The Signalbox console. Without a database it uses a private one.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"database", "A libpq connection string. The default is SIGNALBOX_DATABASE_URL.", "URL"});
    parser.addOption({"demo", "Run sample traffic in a database of its own."});
    parser.addOption({"open", "Show what a signalbox:// link leads to, in one of your saved databases.", "LINK"});
    parser.process(application);
    if (!parser.positionalArguments().isEmpty())
        refuse("it takes no arguments but its options: try --help");
    if (parser.isSet("demo") && parser.isSet("database"))
        refuse("the demo runs in a database of its own, so --demo does not go with --database");
    const auto url = chosenDatabaseUrl(parser.value("database").toStdString());
    Start start{parser.isSet("demo") ? demo
                : url                ? Profile::fromUrl(QString::fromStdString(*url))
                                     : own,
                parser.isSet("demo") || parser.isSet("database")};
    try {
        if (parser.isSet("open"))
            start.link = SharedLink::parse(parser.value("open").toStdString());
    } catch (const InvalidInput& mistake) {
        refuse(mistake.what());
    }
    return start;
}

// An orderly end finishes the sends under way, so that none becomes ambiguous.
void closeOnSignals(Desk& desk) {
    static const int wakeUp = eventfd(0, EFD_CLOEXEC);
    auto* notifier = new QSocketNotifier(wakeUp, QSocketNotifier::Read, &desk);
    QObject::connect(notifier, &QSocketNotifier::activated, &desk, [&desk, notifier] {
        notifier->setEnabled(false);
        for (const auto& window : desk.windows())
            window->close();
        QCoreApplication::exit();
    });
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { eventfd_write(wakeUp, 1); });
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("signalbox");
    QCoreApplication::setApplicationName("signalbox");
    QCoreApplication::setApplicationVersion(toQString(version()));
    const BuiltInDatabase own = privateDatabase(PrivateDatabase::defaultFolder);
    const BuiltInDatabase demo = demoDatabase(PrivateDatabase::defaultFolder);
    const Start start = startFromArguments(argc, argv, own.profile, demo.profile);
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        refuse("there is no display to open a window on. On a server, use signalboxctl");

    try {
        signalbox::log::checkLevel();
    } catch (const InvalidInput& mistake) {
        refuse(mistake.what());
    }

    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("signalbox");
    theme::apply();
    int status = 0;
    {
        Desk desk({own, demo});
        closeOnSignals(desk);
        const auto linked = start.link && !start.isChosen ? desk.profileOf(*start.link) : std::nullopt;
        MainWindow& window = desk.openWindow(linked.value_or(start.profile));
        if (start.link)
            window.follow(*start.link);
        status = QApplication::exec();
    }
    waitForBackgroundWork();
    return status;
}
