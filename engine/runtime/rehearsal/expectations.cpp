#include "signalbox/rehearsal/expectations.h"

#include "signalbox/core/text.h"
#include "signalbox/tasks/calendar.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {
namespace {

using Check = std::function<std::string(const Rehearsal&)>;

constexpr int mostExpected = 1'000'000;
const std::vector<std::string> executionStates{"ready", "running", "waiting", "completed", "failed", "cancelled"};

std::string unlessEqual(std::int64_t found, int wanted, const std::string& what) {
    return found == wanted ? "" : fmt::format("{}: expected {}, found {}", what, wanted, found);
}

/// One request, by a part of its message, by its time, or by members of its data.
std::function<bool(const RehearsedSend&)> readSend(YamlNode& wanted) {
    if (!wanted.value.isObject())
        return
            [text = wanted.text()](const RehearsedSend& send) { return send.message.find(text) != std::string::npos; };
    wanted.members({"message", "at", "data"});
    YamlNode* message = wanted.find("message");
    YamlNode* at = wanted.find("at");
    YamlNode* data = wanted.find("data");
    if (data)
        data->members();
    return [text = message ? message->text() : "", members = data ? data->toJson() : Json(),
            time = at ? std::optional(at->withLine([&] { return parseInstant(at->text()); }))
                      : std::nullopt](const RehearsedSend& send) {
        return send.message.find(text) != std::string::npos && time.value_or(send.at) == send.at &&
               std::ranges::all_of(members.members(),
                                   [&](const Json::Member& each) { return send.data[each.key] == each.value; });
    };
}

Check readSent(YamlNode& wanted) {
    const std::string what = "sent to " + wanted.key;
    if (!wanted.value.isArray())
        return [=, channel = wanted.key, count = wanted.integer(0, mostExpected)](const Rehearsal& rehearsal) {
            return unlessEqual(std::ssize(rehearsal.sent(channel)), count, what);
        };
    std::vector<std::pair<std::string, std::function<bool(const RehearsedSend&)>>> sends;
    for (YamlNode& item : wanted.children)
        sends.emplace_back(writeYamlLine(item.toJson()), readSend(item));
    return [=, channel = wanted.key](const Rehearsal& rehearsal) {
        const std::vector<RehearsedSend> sent = rehearsal.sent(channel);
        for (std::size_t index = 0; index < std::min(sent.size(), sends.size()); ++index) {
            if (const RehearsedSend& send = sent[index]; !sends[index].second(send))
                return fmt::format("{}, number {}: expected {}, found {} at {}Z with {}", what, index + 1,
                                   sends[index].first, Json(send.message).dump(),
                                   formatTimestamp(send.at).substr(0, 19), storableText(send.data.dump(), 300));
        }
        return unlessEqual(std::ssize(sent), static_cast<int>(sends.size()), what);
    };
}

Check readExecutions(YamlNode& wanted) {
    const std::string what = "executions of " + wanted.key;
    if (wanted.value.isNumber())
        return [=, task = wanted.key, count = wanted.integer(0, mostExpected)](const Rehearsal& rehearsal) {
            return unlessEqual(std::ssize(rehearsal.states(task)), count, what);
        };
    if (!wanted.value.isObject())
        return [=, task = wanted.key, state = wanted.oneOf(executionStates)](const Rehearsal& rehearsal) {
            const std::vector<std::string> states = rehearsal.states(task);
            return !states.empty() && std::ranges::count(states, state) == std::ssize(states)
                       ? ""
                       : fmt::format("{}: expected {}, found {}", what, state,
                                     states.empty() ? "none" : storableText(joined(states), 200));
        };
    std::map<std::string, int> counts;
    for (const YamlNode& count : wanted.members(executionStates))
        counts[count.key] = count.integer(0, mostExpected);
    return [=, task = wanted.key](const Rehearsal& rehearsal) {
        const std::vector<std::string> states = rehearsal.states(task);
        for (const auto& [state, count] : counts) {
            if (const auto found = std::ranges::count(states, state); found != count)
                return unlessEqual(found, count, fmt::format("{} {}", state, what));
        }
        return std::string();
    };
}

/// Of the events of a name, or of a channel's effects in a status.
Check readCount(const std::string& kind, const YamlNode& wanted) {
    return [kind, name = wanted.key, count = wanted.integer(0, mostExpected)](const Rehearsal& rehearsal) {
        const Result found =
            kind == "events"
                ? rehearsal.database().query("select count(*) from signalbox.events where name = $1", name)
                : rehearsal.database().query(
                      "select count(*) from signalbox.effects where channel = $1 and status = $2", name, kind);
        return unlessEqual(found.value().integer(), count, kind + (kind == "events" ? " named " : " on ") + name);
    };
}

} // namespace

void requireDefined(const Database& database, const std::string& kind, const std::string& name, const YamlNode& node) {
    std::vector<std::string> names;
    for (const Row row :
         database.query(kind == "task" ? "select name from signalbox.tasks" : "select name from signalbox.channels"))
        names.push_back(row[0].text());
    if (std::ranges::count(names, name) == 0)
        node.fail("there is no " + kind + ' ' + inQuotes(name) + suggestion(name, names));
}

std::vector<Expectation> readExpectations(YamlNode& expect, const Database& database) {
    std::vector<Expectation> all;
    for (YamlNode& kind :
         expect.members({"sent", "executions", "events", "pending", "delivered", "ambiguous", "failed", "discarded"})) {
        for (YamlNode& wanted : kind.members()) {
            if (kind.key != "events")
                requireDefined(database, kind.key == "executions" ? "task" : "channel", wanted.key, wanted);
            all.push_back({wanted.place.line, kind.key == "sent"         ? readSent(wanted)
                                              : kind.key == "executions" ? readExecutions(wanted)
                                                                         : readCount(kind.key, wanted)});
        }
    }
    if (all.empty())
        expect.fail("this expects nothing: write, for example, {sent: {mail: 1}}");
    return all;
}

} // namespace signalbox
