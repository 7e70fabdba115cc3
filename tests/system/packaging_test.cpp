#include "tests/support/test_main.h"
#include "tests/system/shell.h"

#include <QTest>

using namespace signalbox;
using namespace signalbox::test;

class PackagingTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString run(const QString& script) const {
        const TestDatabase database;
        return shellOutput(script, usingDatabase(database, m_folder.path()));
    }

    /// Qt is switched off, so that a need for it would show.
    QString paymentExampleBuiltWith(const QString& option) const {
        return run("rm -rf user; cp -r \"$SOURCE/tests/system/consumer\" user\n"
                   "cp \"$SOURCE/resources/examples/\"*.cpp user\n"
                   "cmake -S user -B user/build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON " +
                   option +
                   " >&2\n"
                   "cmake --build user/build --parallel 2 >&2\n"
                   "user/build/payment");
    }

private slots:
    void initTestCase() {
        run("cpack --config '" SIGNALBOX_BIN_DIR "/../CPackConfig.cmake' -B .\n"
            R"(for package in *.deb; do dpkg-deb --extract "$package" root; done)");
    }

    void theWorkerPackageIsHeadless() {
        VERIFY_CONTAINS(run("dpkg-deb --field signalbox-worker_*.deb Depends"), "libpq5");
        const QString libraries = run("ldd root/usr/bin/signalboxctl");
        QVERIFY2(!libraries.contains(QRegularExpression("Qt6|libX11|libGL")), qPrintable(libraries));
        VERIFY_CONTAINS(run("dpkg-deb --contents signalbox-worker_*.deb"), "systemd/system/signalbox-worker.service");
        VERIFY_CONTAINS(run("root/usr/bin/signalboxctl apply root/usr/share/signalbox/examples/orders.yaml"),
                        "applied");
    }

    void theManPageHasEveryCommand() {
        const QString page = run("cat root/usr/share/man/man1/signalboxctl.1");
        const QStringList commands =
            run("signalboxctl --help | sed -n '/^Subcommands/,/^$/s/^  \\([a-z-]\\+\\) .*/\\1/p'").split('\n');
        QVERIFY(commands.contains("worker"));
        for (const QString& command : commands)
            QVERIFY2(page.contains(QRegularExpression("\n\\.BR? " + QString(command).replace("-", "\\\\-") + "\\s")),
                     qPrintable(command));
    }

    void theConsolePackageIsADesktopApplication() {
        const QString files = run("dpkg-deb --contents signalbox_*.deb");
        for (const char* file :
             {"bin/signalbox", "applications/signalbox.desktop", "apps/signalbox.svg", "metainfo.xml"})
            VERIFY_CONTAINS(files, file);
        VERIFY_CONTAINS(run("dpkg-deb --field signalbox_*.deb Depends"), "libqt6sql6-psql");
    }

    void findPackageBuildsThePaymentExample() {
        QCOMPARE(paymentExampleBuiltWith(R"(-DCMAKE_PREFIX_PATH="$PWD/root/usr")"), "inv-1 is paid");
        QCOMPARE(run("cmake --build user/build --target typed_payment >&2; user/build/typed_payment"),
                 "inv-2 brought 12.5");
    }

    void fetchContentBuildsThePaymentExample() {
        // A repository of the files as they are now, which may not be committed.
        run("git init --quiet --initial-branch main repository\n"
            "cp -r \"$SOURCE\"/{CMakeLists.txt,engine,sql,packaging} repository\n"
            "git -C repository add .\n"
            "git -C repository -c user.name=test -c user.email=test@localhost commit --quiet --no-gpg-sign -m Sources");
        QCOMPARE(paymentExampleBuiltWith("-DSIGNALBOX_GIT=\"file://$PWD/repository\""), "inv-1 is paid");
    }
};

SIGNALBOX_TEST(PackagingTest);
#include "packaging_test.moc"
