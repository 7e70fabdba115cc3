#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/effects/delivery_actions.h"
#include "signalbox/rehearsal/expectations.h"
#include "signalbox/tasks/calendar.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {
namespace {

struct ScenarioStep {
    int line = 1;
    std::function<void(Rehearsal&)> action = {};
    std::vector<Expectation> expectations = {};
};

RehearsedReply readReply(YamlNode& node) {
    constexpr int leastStatus = 200;
    constexpr int mostStatus = 599;
    if (Json::isNumberText(node.value.text()))
        return {node.integer(leastStatus, mostStatus)};
    if (!node.value.isObject())
        return node.oneOf({"hang_up", "refuse"}) == "refuse" ? RehearsedReply::refuse() : RehearsedReply::hangUp();
    RehearsedReply reply;
    for (YamlNode& part : node.members({"status", "body", "retry_after"})) {
        if (part.key == "status")
            reply.status = part.integer(leastStatus, mostStatus);
        else if (part.key == "body")
            reply.body = part.toJson();
        else
            reply.retryAfter = part.duration();
    }
    return reply;
}

Json jsonAt(YamlNode& step, std::string_view key, Json otherwise) {
    const YamlNode* node = step.find(key);
    return node ? node->toJson() : std::move(otherwise);
}

/// Reads a whole scenario before any of it is run, so that a mistake in its last line is told at once.
class ScenarioReader {
public:
    explicit ScenarioReader(const Database& database) : m_database(database) {}

    std::vector<ScenarioStep> read(YamlNode& file) const {
        std::vector<ScenarioStep> steps;
        if (YamlNode* replies = file.find("replies"))
            steps.push_back({replies->place.line, readReplies(*replies)});
        YamlNode& list = file.required("steps");
        if (!list.value.isArray() || list.children.empty())
            list.fail("\"steps\" is a list of what happens and what is expected");
        for (YamlNode& step : list.children)
            steps.push_back(readStep(step));
        return steps;
    }

private:
    using Action = std::function<void(Rehearsal&)>;

    ScenarioStep readStep(YamlNode& step) const {
        static const std::vector<std::vector<std::string>> kinds{{"emit", "payload", "metadata", "dedupe_key"},
                                                                 {"invoke", "input"},
                                                                 {"wait"},
                                                                 {"expect"},
                                                                 {"replies"},
                                                                 {"mute", "for"},
                                                                 {"resolve", "as", "reply"}};
        std::vector<std::string> verbs;
        std::vector<std::string> keys;
        for (const std::vector<std::string>& kind : kinds) {
            verbs.push_back(kind.front());
            keys.insert(keys.end(), kind.begin(), kind.end());
        }
        step.members(keys);
        const auto isIt = [&](const std::vector<std::string>& kind) { return step.find(kind.front()) != nullptr; };
        if (std::ranges::count_if(kinds, isIt) != 1)
            step.fail("a step does exactly one of " + joined(verbs));
        const std::vector<std::string>& kind = *std::ranges::find_if(kinds, isIt);
        step.members(kind);
        const std::string& verb = kind.front();
        if (verb == "expect")
            return {step.place.line, {}, readExpectations(step.required(verb), m_database)};
        return {step.place.line, verb == "emit"      ? readEmit(step)
                                 : verb == "invoke"  ? readInvoke(step)
                                 : verb == "wait"    ? readWait(step.required(verb))
                                 : verb == "replies" ? readReplies(step.required(verb))
                                 : verb == "mute"    ? readMute(step)
                                                     : readResolve(step)};
    }

    std::string named(const std::string& kind, YamlNode& name) const {
        requireDefined(m_database, kind, name.text(), name);
        return name.text();
    }

    Action readEmit(YamlNode& step) const {
        const std::string name = step.required("emit").text();
        EmitOptions options{.metadata = jsonAt(step, "metadata", {})};
        if (YamlNode* key = step.find("dedupe_key"))
            options.dedupeKey = key->text();
        const Json payload = jsonAt(step, "payload", Json::object());
        (step.find("payload") ? step.required("payload") : step).withLine([&] {
            Client(m_database).checkPayload(name, payload);
        });
        return [=](Rehearsal& rehearsal) { rehearsal.emitEvent(name, payload, options); };
    }

    Action readInvoke(YamlNode& step) const {
        return [task = named("task", step.required("invoke")),
                input = jsonAt(step, "input", Json::object())](Rehearsal& rehearsal) { rehearsal.invoke(task, input); };
    }

    static Action readWait(YamlNode& wait) {
        if (!wait.value.isObject())
            return [span = wait.duration()](Rehearsal& rehearsal) { rehearsal.wait(span); };
        wait.members({"until"});
        return
            [until = wait.withLine([&] { return parseInstant(wait.required("until").text()); })](Rehearsal& rehearsal) {
                if (until < rehearsal.now())
                    throw InvalidInput("the clock is past that time: it is at " + formatTimestamp(rehearsal.now()));
                rehearsal.wait(std::chrono::ceil<Duration>(until - rehearsal.now()));
            };
    }

    Action readReplies(YamlNode& replies) const {
        std::map<std::string, std::vector<RehearsedReply>> byChannel;
        for (YamlNode& channel : replies.members()) {
            requireDefined(m_database, "channel", channel.key, channel);
            std::vector<RehearsedReply>& list = byChannel[channel.key];
            for (YamlNode* reply : channel.items())
                list.push_back(readReply(*reply));
        }
        return [byChannel](Rehearsal& rehearsal) {
            for (const auto& [channel, list] : byChannel)
                rehearsal.answer(channel, list);
        };
    }

    Action readMute(YamlNode& step) const {
        return [channel = named("channel", step.required("mute")),
                length = step.required("for").duration()](Rehearsal& rehearsal) {
            DeliveryActions(rehearsal.database(), "the scenario").mute(channel, {length, "rehearsed"});
        };
    }

    Action readResolve(YamlNode& step) const {
        return [channel = named("channel", step.required("resolve")), reply = jsonAt(step, "reply", {}),
                as = step.required("as").oneOf({"delivered", "resend", "discard"})](Rehearsal& rehearsal) {
            const Result settled = rehearsal.database().query("select signalbox.resolve(effect_key, $2, 'rehearsed', "
                                                              "'the scenario', $3) from signalbox.list_ambiguous()"
                                                              " where channel = $1",
                                                              channel, as, unlessNull(reply));
            if (settled.empty())
                throw Conflict("nothing is ambiguous on " + channel);
            rehearsal.wait({});
        };
    }

    const Database& m_database;
};

/// Calls `read` with the file's tree, and gives what it throws the file's name and line.
template <typename Read>
auto readingScenario(const DefinitionsFile& scenario, const Read& read) {
    try {
        YamlNode file = readYaml(withUnixLines(decodeText(scenario.bytes)));
        if (!file.value.isObject())
            file.fail("a scenario is a map with start, replies and steps");
        file.members({"start", "replies", "steps"});
        return read(file);
    } catch (const LineError& mistake) {
        throw InvalidInput(fmt::format("{}:{}: {}", scenario.name, mistake.place.line, mistake.what()));
    } catch (const InvalidInput& mistake) {
        throw InvalidInput(fmt::format("{}:1: {}", scenario.name, mistake.what()));
    }
}

} // namespace

Timestamp Rehearsal::startOf(const DefinitionsFile& scenario) {
    return readingScenario(scenario, [](YamlNode& file) {
        // A Monday morning, so that a scenario without a start goes the same way every day.
        YamlNode* start = file.find("start");
        return start ? start->withLine([&] { return parseInstant(start->text()); })
                     : parseInstant("2030-01-07T09:00:00Z");
    });
}

std::vector<std::string> Rehearsal::play(const DefinitionsFile& scenario) {
    std::vector<std::string> failures;
    const auto fail = [&](int line, const std::string& what) {
        if (!what.empty())
            failures.push_back(fmt::format("{}:{}: {}", scenario.name, line, what));
    };
    for (const ScenarioStep& step :
         readingScenario(scenario, [&](YamlNode& file) { return ScenarioReader(database()).read(file); })) {
        try {
            if (step.action)
                step.action(*this);
        } catch (const Error& error) {
            fail(step.line, error.what());
        }
        for (const Expectation& expectation : step.expectations)
            fail(expectation.line, expectation.disappointment(*this));
        if (!failures.empty())
            break;
    }
    return failures;
}

} // namespace signalbox
