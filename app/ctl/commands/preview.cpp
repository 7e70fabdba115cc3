#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/core/text.h"
#include "signalbox/effects/request_preview.h"
#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/search.h"

namespace signalbox::ctl {
namespace {

struct PreviewOptions {
    std::string channel;
    std::string event;
    std::optional<std::string> message;
    bool json = false;
};

int preview(Session& session, const PreviewOptions& options) {
    const EventId event = session.read([&](Reader& reader) {
        requireName(reader, NameKind::OpenChannel, options.channel);
        return storedEvent(reader, options.event);
    });
    const EffectPreview shown =
        previewOf(session.database(), trialOn(session.database(), options.channel, event, options.message));
    if (options.json) {
        printResult(Json{{"event_id", event.text()},
                         {"destination", shown.destination},
                         {"headers", toJson(shown.headers)},
                         {"body", shown.body}}
                        .dump(2));
        return 0;
    }
    for (const std::string& line : splitAt(textOf(shown), '\n'))
        printResult(printable(line));
    return 0;
}

} // namespace

void declarePreview(const Command& program) {
    const Command command = program.add(
        "preview", "Show what a channel would send for a stored event, and send nothing", {"preview pager disk.full"});
    const auto options = std::make_shared<PreviewOptions>();
    command.take({.name = "CHANNEL", .help = "With its settings of today", .required = true}, options->channel);
    command.take({.name = "EVENT", .help = "An event's id, or a name for its latest", .required = true},
                 options->event);
    command.take({"--message", "In place of the message of the event's route", "TEMPLATE"}, options->message);
    command.take({"--json", "Print it as JSON"}, options->json);
    command.runs(options, preview);
}

} // namespace signalbox::ctl
