#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "app/ctl/trace_output.h"
#include "signalbox/oversight/queries/shared_link.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/traces/trace_html.h"
#include "signalbox/oversight/traces/traces.h"

#include <fstream>

namespace signalbox::ctl {
namespace {

struct StoryOptions {
    Subject subject;
    std::string html;
    bool json = false;
};

int tellStory(Session& session, const StoryOptions& options) {
    const auto [story, pulse] = session.read([&](Reader& reader) {
        return std::pair(storyOf(reader, options.subject), readRow(reader, PulseQuery{}).value());
    });
    if (story.sections.empty())
        throw NotFound("no stored event is about " + options.subject.kind + ' ' + inQuotes(options.subject.value));
    if (!options.html.empty()) {
        if (!(std::ofstream(options.html) << traceAsHtml(story, pulse.now) << std::flush))
            throw Error("cannot write " + options.html + ": " + std::generic_category().message(errno));
        printNotice("wrote " + printable(options.html));
    }
    if (options.json) {
        Json json{{"kind", options.subject.kind},
                  {"value", options.subject.value},
                  {"verdict", story.status.name},
                  {"link", SharedLink{pulse.installation, options.subject}.url()}};
        addTrace(json, story);
        printResult(json.dump(2));
    } else if (options.html.empty()) {
        printTrace(story.title, story);
    }
    return 0;
}

} // namespace

void declareStory(const Command& program) {
    const Command command = program.add("story", "Tell all that happened to an order, a customer or the like",
                                        {"story order 4711", "story customer c-1042 --html c-1042.html"});
    const auto options = std::make_shared<StoryOptions>();
    command.take({.name = "KIND", .help = "A key of some event's about, such as order", .required = true},
                 options->subject.kind);
    command.take({.name = "VALUE", .help = "Which one, such as 4711", .required = true}, options->subject.value);
    command.take({"--html", "Write it as one page that can be passed on", "FILE"}, options->html);
    command.take({"--json", "Print it as JSON"}, options->json);
    command.runs(options, tellStory);
}

} // namespace signalbox::ctl
