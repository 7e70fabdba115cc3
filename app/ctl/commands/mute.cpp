#include "app/ctl/command.h"
#include "app/ctl/filter_options.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/mutes.h"
#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/reader.h"
#include "signalbox/yaml/yaml_node.h"

namespace signalbox::ctl {
namespace {

struct MuteOptions {
    std::string channel;
    std::string length;
    std::string note;
    std::optional<std::string> event;
    std::optional<std::string> filter;
    std::optional<std::string> id;
    bool json = false;
};

std::vector<MuteRow> mutesOf(Session& session, const std::string& channel) {
    return session.read([&](Reader& reader) {
        requireName(reader, NameKind::OpenChannel, channel);
        return readRows(reader, MutesQuery{channel});
    });
}

int mute(Session& session, const MuteOptions& options) {
    const Mute wanted{parseDuration(options.length), options.note, options.event,
                      options.filter ? readYaml(*options.filter).toJson() : Json()};
    mutesOf(session, options.channel);
    const std::int64_t id = session.actor().deliveries().mute(options.channel, wanted);
    for (const MuteRow& row : mutesOf(session, options.channel)) {
        if (row.id == id)
            printEither(options.json, rowAsJson(row),
                        "mute " + std::to_string(id) + " discards " + row.covers() + " on " + row.channel + " until " +
                            formatTimestamp(row.endsAt).substr(0, 19) + 'Z');
    }
    return 0;
}

int unmute(Session& session, const MuteOptions& options) {
    const auto id = options.id ? std::optional(numberIn(*options.id, "--id")) : std::nullopt;
    mutesOf(session, options.channel);
    const std::int64_t ended = session.actor().deliveries().unmute(options.channel, options.note, id);
    if (id && ended == 0)
        throw NotFound(options.channel + " has no mute " + *options.id + ": `signalboxctl status` lists them");
    printEither(options.json, Json{{"channel", options.channel}, {"ended", ended}},
                ended == 0 ? options.channel + " was not muted"
                           : "ended " + words::count(ended, "mute") + " of " + options.channel);
    return 0;
}

} // namespace

void declareMute(const Command& program) {
    const auto options = std::make_shared<MuteOptions>();
    const Command muting =
        program.add("mute", "Discard what is made for a channel, for a time",
                    {"mute pager --for 2h --note 'planned work'",
                     "mute pager --for 1d --event disk.full --filter '{host: [db1]}' --note 'known'"});
    muting.take({.name = "CHANNEL", .help = "What is pending on it already is still sent", .required = true},
                options->channel);
    muting.take({.name = "--for", .help = "How long, up to 90d", .value = "DURATION", .required = true},
                options->length);
    muting.take({.name = "--note", .help = "Why", .value = "TEXT", .required = true}, options->note);
    muting.take({"--event,--name", "Only events of this name, or of a pattern with a * at its end", "NAME"},
                options->event);
    muting.take({.name = "--filter",
                 .help = "Only those that pass this filter, in YAML or JSON",
                 .value = "FILTER",
                 .needs = {"--event"}},
                options->filter);
    muting.take({"--json", "Print the mute as JSON"}, options->json);
    muting.runs(options, mute);

    const Command ending = program.add("unmute", "End a channel's mutes early", {"unmute pager"});
    ending.take({.name = "CHANNEL", .help = "What its mutes have discarded stays so", .required = true},
                options->channel);
    ending.take({"--id", "Only this mute", "NUMBER"}, options->id);
    ending.take({"--note", "Why, for the audit log", "TEXT"}, options->note);
    ending.take({"--json", "Print the result as JSON"}, options->json);
    ending.runs(options, unmute);
}

} // namespace signalbox::ctl
