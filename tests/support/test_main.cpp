#include "tests/support/test_main.h"

#include <QTemporaryDir>
#include <QTest>

#include <map>

namespace signalbox::test {
namespace {

auto& testClasses() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

} // namespace

bool registerTestClass(const char* name, std::function<std::unique_ptr<QObject>()> make) {
    return testClasses().emplace(name, std::move(make)).second;
}

int runTestClasses(int argc, char** argv) {
    // Qt Test would attach gdb to a test that crashes, and that can hang.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    // Workers keep their spool and what they have seen of a database there.
    const QTemporaryDir state;
    qputenv("XDG_STATE_HOME", state.path().toUtf8());
    qunsetenv("STATE_DIRECTORY");
    QStringList arguments(argv, argv + argc);
    const QString chosen = argc > 1 && argv[1][0] != '-' ? arguments.takeAt(1) : QString();
    if (!chosen.isEmpty() && !testClasses().contains(chosen)) {
        qCritical("there is no test class %s", qPrintable(chosen));
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : testClasses()) {
        if (chosen.isEmpty() || chosen == name)
            failures += QTest::qExec(make().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

} // namespace signalbox::test
