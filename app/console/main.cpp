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

// It needs no display, so that --help and a mistake are answered anywhere.
Profile profileFromArguments(int argc, char** argv, const Profile& own, const Profile& demo) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("The Signalbox console. Without a database it uses a private one.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"database", "A libpq connection string. The default is SIGNALBOX_DATABASE_URL.", "URL"});
    parser.addOption({"demo", "Run sample traffic in a database of its own."});
    parser.process(application);
    if (!parser.positionalArguments().isEmpty())
        refuse("it takes no arguments but its options: try --help");
    if (parser.isSet("demo") && parser.isSet("database"))
        refuse("the demo runs in a database of its own, so --demo does not go with --database");
    if (parser.isSet("demo"))
        return demo;
    const auto url = chosenDatabaseUrl(parser.value("database").toStdString());
    return url ? Profile::fromUrl(QString::fromStdString(*url)) : own;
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
    const Profile profile = profileFromArguments(argc, argv, own.profile, demo.profile);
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
        desk.openWindow(profile);
        status = QApplication::exec();
    }
    waitForBackgroundWork();
    return status;
}
