#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/core/text.h"

#include <csignal>
#include <iostream>

#define SIGNALBOX_COMMANDS(declare)                                                                                    \
    extern void declare(const Command&);                                                                               \
    declare(program)

namespace signalbox::ctl {

/// Each is a file in commands/. This is the order of the help.
static void declareCommands(const Command& program) {
    SIGNALBOX_COMMANDS(declareMigrate);
    SIGNALBOX_COMMANDS(declareDefinitions);
    SIGNALBOX_COMMANDS(declareRehearse);
    SIGNALBOX_COMMANDS(declareRevisions);
    SIGNALBOX_COMMANDS(declareWorker);
    SIGNALBOX_COMMANDS(declareEmit);
    SIGNALBOX_COMMANDS(declareStatus);
    SIGNALBOX_COMMANDS(declareStats);
    SIGNALBOX_COMMANDS(declareTimeline);
    SIGNALBOX_COMMANDS(declareProblems);
    SIGNALBOX_COMMANDS(declareList);
    SIGNALBOX_COMMANDS(declareShow);
    SIGNALBOX_COMMANDS(declareStory);
    SIGNALBOX_COMMANDS(declarePauseAndResume);
    SIGNALBOX_COMMANDS(declareMute);
    SIGNALBOX_COMMANDS(declareBulkActions);
    SIGNALBOX_COMMANDS(declareResolve);
    SIGNALBOX_COMMANDS(declareReconcile);
    SIGNALBOX_COMMANDS(declareReopen);
    SIGNALBOX_COMMANDS(declareReplay);
    SIGNALBOX_COMMANDS(declareErase);
    SIGNALBOX_COMMANDS(declareQuarantine);
    SIGNALBOX_COMMANDS(declarePreview);
    SIGNALBOX_COMMANDS(declareChannelTest);
    SIGNALBOX_COMMANDS(declareTasks);
    SIGNALBOX_COMMANDS(declareSchedules);
    SIGNALBOX_COMMANDS(declareUpkeep);
    SIGNALBOX_COMMANDS(declareAdopt);
    SIGNALBOX_COMMANDS(declareDatabaseAccess);
    SIGNALBOX_COMMANDS(declareCompletion);
}

} // namespace signalbox::ctl

int main(int argc, char** argv) {
    using namespace signalbox;
    using namespace signalbox::ctl;

    // A reader that leaves early, such as head, must not end the process before it has stopped the private database.
    std::signal(SIGPIPE, SIG_IGN);
    try {
        log::checkLevel();
        const int status = runCommandLine(argc, argv, declareCommands);
        if (!std::cout.flush() && errno != EPIPE)
            throw Error("cannot write to standard output");
        return status;
    } catch (const std::exception& error) {
        for (const std::string& line : splitAt("signalboxctl: " + std::string(error.what()), '\n'))
            printNotice(printable(line));
        return 1;
    }
}
