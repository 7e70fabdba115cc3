#include "tests/support/receiver.h"
#include "tests/support/test_main.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

/// Runs the archives in a root that has nothing but a static shell: none of their libraries, not even the C library.
class ArchiveTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QStringList insideTheRoot(const QString& script) const {
        const QString sockets = QString::fromStdString(TestServer::shared().cluster().socketFolder());
        return {"--bind",
                m_folder.filePath("root"),
                "/",
                "--unshare-pid",
                "--die-with-parent",
                "--proc",
                "/proc",
                "--dev",
                "/dev",
                "--bind",
                sockets,
                sockets,
                "--setenv",
                "HOME",
                "/tmp",
                "--setenv",
                "PATH",
                "/bin",
                "--setenv",
                "LANG",
                "C.UTF-8",
                "--unsetenv",
                "QT_QPA_PLATFORM",
                "--unsetenv",
                "SSL_CERT_FILE",
                "--chdir",
                "/tmp",
                "/bin/sh",
                "-euc",
                script};
    }

private slots:
    void initTestCase() {
        shellOutput("SIGNALBOX_BUILD_DIR='" SIGNALBOX_BIN_DIR "/..' '" SIGNALBOX_SOURCE_DIR "/packaging/archive' .\n"
                    "mkdir -p root/{bin,tmp} 'root/any where'; cp \"$(command -v busybox)\" root/bin\n"
                    "for name in sh readlink dirname mkdir cp cat ln; do ln -s busybox root/bin/$name; done\n"
                    "for archive in *.tar.gz; do tar -C 'root/any where' -xf \"$archive\"; done",
                    {.folder = m_folder.path()});
    }

    void theWorkerAppliesEmitsAndDelivers() {
        const TestDatabase database;
        const TestCertificate certificate;
        const Receiver receiver(&certificate);
        // Where Fedora keeps its authorities.
        QDir(m_folder.path()).mkpath("root/etc/pki/tls/certs");
        writtenFile(m_folder.filePath("root/etc/pki/tls/certs/ca-bundle.crt"),
                    fileContent(certificate.certificateFile().c_str()));
        writtenFile(
            m_folder.filePath("root/tmp/all.yaml"),
            ("channels: {hook: {kind: webhook, url: '" + receiver.url() + "'}}\nroutes: {all: {event: ping, to: hook}}")
                .c_str());
        outputOf(runProgram(
            "bwrap",
            insideTheRoot("ln -s /any*/signalboxctl-*/bin/signalboxctl /bin\n"
                          "signalboxctl apply all.yaml; signalboxctl emit ping; signalboxctl worker --drain"),
            usingDatabase(database)));
        QCOMPARE(receiver.count(), 1);
    }

    void theConsoleOpensItsWindowAndReadsItsDatabase() {
        const TestDatabase database;
        Program screen("Xvfb", {"-displayfd", "2", "-screen", "0", "1280x720x24", "-nolisten", "tcp"});
        ProgramOptions options = usingDatabase(database);
        options.environment["DISPLAY"] = ':' + screen.awaitLog("(?:^|\n)(\\d+)\n");
        Program console(
            "bwrap", insideTheRoot("/any*/signalbox-*/add-to-desktop; exec /any*/signalbox-*/bin/signalbox"), options);
        // The title has the verdict once it is connected.
        const bool hasOpened = eventually([&] {
            return runProgram("xdotool", {"search", "--name", "No worker"}, options).status == 0;
        });
        QVERIFY2(hasOpened, qPrintable(console.awaitLog("([\\s\\S]*)")));
        VERIFY_CONTAINS(fileContent(m_folder.filePath("root/tmp/.local/share/applications/signalbox.desktop")),
                        "Exec=\"/any where/signalbox-");
    }

    void eachHasTheLicencesOfWhatItBundles() {
        const QString licences =
            shellOutput("ls root/any*/signalbox-*/share/licences; cat root/any*/signalboxctl-*/share/licences/README",
                        {.folder = m_folder.path()});
        for (const char* package : {"libqt6charts6", "libgvc6", "fonts-inter", "libc6: glibc", "libpq5: "})
            VERIFY_CONTAINS(licences, package);
    }
};

SIGNALBOX_TEST(ArchiveTest);
#include "archive_test.moc"
