#include "signalbox/oversight/actions/channel_test.h"
#include "app/ctl/command.h"
#include "app/ctl/long_work.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/names.h"

namespace signalbox::ctl {
namespace {

struct ChannelTestOptions {
    std::string channel;
    std::string text;
    bool json = false;
};

int sendTest(Session& session, const ChannelTestOptions& options) {
    Reader& reader = session.reader();
    reader.snapshot([&] { requireName(reader, NameKind::OpenChannel, options.channel); });
    LongWork work;
    const Report report = testChannel(session.actor(), reader, options.channel, options.text, work);
    work.clearLine();
    Json result = report.lines.at(0).key;
    result.set("summary", report.summary);
    printEither(options.json, result, report.summary + " (" + result["effect_key"].text() + ')');
    return report.tone == Tone::Good ? 0 : 1;
}

} // namespace

void declareChannelTest(const Command& program) {
    const Command command = program.add("test", "Have a worker send one message on a channel, and say what came of it",
                                        {"test ops-slack --text 'Hello from on call'"});
    const auto options = std::make_shared<ChannelTestOptions>();
    command.take({.name = "CHANNEL", .help = "It really goes to this channel's receiver", .required = true},
                 options->channel);
    command.take({"--text", "The message", "TEXT"}, options->text);
    command.take({"--json", "Print the result as JSON"}, options->json);
    command.runs(options, sendTest);
}

} // namespace signalbox::ctl
