#include "tests/support/test_main.h"
#include "tests/system/shell.h"

using namespace signalbox;
using namespace signalbox::test;

class LayersTest : public QObject {
    Q_OBJECT

    static ProgramResult checkedWith(const QString& file, const QString& include) {
        const QTemporaryDir copy;
        shellOutput("cp -r '" SIGNALBOX_SOURCE_DIR "'/{engine,models,ui,app} .", {.folder = copy.path()});
        writtenFile(copy.filePath(file), "#include \"" + include.toUtf8() + "\"\n");
        return runProgram(SIGNALBOX_SOURCE_DIR "/packaging/check-layers", {copy.path()});
    }

private slots:
    void anIncludeOfALowerFolderPasses() { outputOf(checkedWith("ui/pages/new.cpp", "signalbox/core/json.h")); }

    void aCircleIsNamed() {
        const ProgramResult result = checkedWith("engine/runtime/tasks/new.h", "signalbox/worker/worker.h");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.errors, "engine/runtime/tasks");
        VERIFY_CONTAINS(result.errors, "engine/runtime/worker");
    }

    void anIncludeOfAHigherLayerFailsWithoutACircle() {
        QCOMPARE(checkedWith("models/status/new.cpp", "app/database/private_database.h").status, 1);
    }

    void onlyTheLedgersOwnFunctionsWriteIt() {
        QCOMPARE(shellOutput("grep -rlE '(insert into|update|delete from) signalbox.(effect_ledger|open_effects|"
                             "effect_outcomes|digests|digest_members)' sql/functions engine | xargs dirname | sort -u",
                             {.folder = SIGNALBOX_SOURCE_DIR}),
                 "sql/functions/effects/ledger");
    }

    void onlyTheProgramsKnowTheDemo() {
        QCOMPARE(shellOutput("grep -rliw demo engine models ui sql || true", {.folder = SIGNALBOX_SOURCE_DIR}), "");
    }
};

SIGNALBOX_TEST(LayersTest);
#include "layers_test.moc"
