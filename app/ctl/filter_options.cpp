#include "app/ctl/filter_options.h"

#include "app/ctl/output.h"
#include "signalbox/core/typed_time.h"
#include "signalbox/oversight/queries/audit.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/schedules.h"
#include "signalbox/oversight/queries/search.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/status.h"

#include <charconv>

namespace signalbox::ctl {
namespace {

std::int64_t replyCodeIn(const std::string& text) {
    std::int64_t code = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), code).ptr != text.data() + text.size() || code < 100 ||
        code > 999)
        throw UsageError("--code takes an HTTP or SMTP status such as 503, not " + inQuotes(text));
    return code;
}

template <typename Enum>
void readStatuses(const std::string& text, std::vector<Enum>& statuses) {
    for (const std::string& typed : splitAt(text, ','))
        statuses.push_back(enumNamed<Enum>(joined(splitAt(lowerCase(typed), '-'), "_"), "status"));
}

/// --id takes whatever id leads to rows of the list. Returns false if this one does not.
template <typename Filter>
bool applyId(Filter& filter, const std::string& text, const SearchRow& found) {
    if constexpr (requires { filter.event; }) {
        if ((filter.event = found.event))
            return true;
    }
    if constexpr (requires { filter.execution; }) {
        if ((filter.execution = found.execution))
            return true;
    }
    if constexpr (requires { filter.problem; }) {
        if ((filter.problem = found.problem))
            return true;
    }
    if constexpr (std::same_as<Filter, QuarantineFilter>) {
        filter.delivery = numberIn(text, "--id");
        return true;
    } else if constexpr (std::same_as<Filter, EffectFilter>) {
        if (found.effectStatus)
            filter.key = found.effectKey;
        filter.replay = found.replay;
        return filter.key || filter.replay;
    } else if constexpr (requires { filter.key; }) {
        filter.key = text;
        return found.isKey;
    }
    return false;
}

/// --name is an event's name. Among effects it may also be a channel's, and among executions a task's.
template <typename Filter>
void applyName(Filter& filter, const std::string& name, Reader& reader) {
    filter.name = name;
    if constexpr (!std::same_as<Filter, AuditFilter> && !std::same_as<Filter, DefinitionFilter>) {
        const SearchRow found = lookUp(reader, name);
        if constexpr (std::same_as<Filter, EffectFilter>) {
            if (!filter.channel && (found.isChannel || !found.isEventName))
                return void(filter.channel = std::exchange(filter.name, std::nullopt));
        } else if constexpr (std::same_as<Filter, ExecutionFilter>) {
            if (!filter.task && (found.isTask || !found.isEventName))
                return void(filter.task = std::exchange(filter.name, std::nullopt));
        }
        // Any name may be emitted at any time, so this is no error.
        if (!found.isEventName)
            printNotice(printable("warning: no event named " + inQuotes(name) + " is stored or defined"));
    }
}

} // namespace

std::int64_t numberIn(const std::string& text, const std::string& argument) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
        throw UsageError(argument + " takes a number, not " + inQuotes(text));
    return number;
}

void FilterOptions::declare(const Command& command, const std::set<std::string>& members) {
    // The others are taken too, so that `resolve` can say why it refuses them.
    const auto take = [&](Command::Argument argument, const char* member, std::optional<std::string>& value) {
        argument.hidden = !members.empty() && !members.contains(member);
        command.take(argument, value);
    };
    take({"--id", "Only the rows of this event, execution, problem, effect key, webhook-id or dedupe key", "ID"},
         members.contains("event")     ? "event"
         : members.contains("problem") ? "problem"
                                       : "execution",
         id);
    take({"--name",
          members.empty() ? "Only those of this event name; in the audit, of this action"
                          : "Only those of this event name",
          "NAME"},
         "name", name);
    take({"--channel", "Only those of this channel", "NAME"}, "channel", channel);
    take({"--task", "Only those of this workflow or task", "NAME"}, "task", task);
    take({"--queue", "Only the executions of this queue", "NAME"}, "queue", queue);
    take({"--source", "Only the quarantine of this source", "NAME"}, "source", source);
    take({"--status", "Only those in this status, or in one of several with commas between", "STATUS"}, "status",
         status);
    take({"--code", "Only those whose last attempt got this HTTP or SMTP status", "CODE"}, "code", code);
    take({"--step", "Only the executions that stand at this step, or have failed at it", "ID"}, "step", step);
    take({"--waits-for", "Only the executions that wait for this, such as slot or reply", "WHAT"}, "waits_for",
         waitsFor);
    take({"--revision", "Only the executions on the version of their workflow that this revision brought", "N"},
         "revision", revision);
    take({"--text", "Only those with this text in their payload, metadata, key, error or reply, in any case", "TEXT"},
         "text", text);
    take({"--where", "Only those whose fields meet this, such as 'total > 1000 and country in (DE, AT)'", "CONDITION"},
         "where", where);
    take({"--since", "From this instant, date, or age such as 2h", "TIME"}, "since", since);
    take({"--until", "Before this instant, date or age", "TIME"}, "until", until);
}

std::pair<std::optional<Timestamp>, std::optional<Timestamp>> FilterOptions::resolveTimes(Reader& reader) const {
    // An age goes by the database's clock, as the rows' own times do.
    const Timestamp now = since || until ? readRow(reader, TotalsQuery{})->now : Timestamp();
    const auto parsed = [now](const std::optional<std::string>& text) {
        return text ? std::optional(parseTypedTime(*text, now)) : std::nullopt;
    };
    if (since && until && parsed(since) >= parsed(until))
        throw UsageError("--since " + *since + " is not before --until " + *until);
    return {parsed(since), parsed(until)};
}

template <ListFilter Filter>
Filter FilterOptions::resolve(Session& session) const {
    const auto refuse = [](const std::optional<std::string>& given, const std::string& option) {
        if (given)
            throw UsageError(option + " does not apply to " + std::string(Filter::list));
    };
    Filter filter;
    filter.text = text;
    // clang-format off
    if constexpr (requires { filter.channel; }) filter.channel = channel; else refuse(channel, "--channel");
    if constexpr (requires { filter.where; }) filter.where = where; else refuse(where, "--where");
    if constexpr (requires { filter.task; }) filter.task = task; else refuse(task, "--task");
    if constexpr (requires { filter.queue; }) filter.queue = queue; else refuse(queue, "--queue");
    if constexpr (requires { filter.source; }) filter.source = source; else refuse(source, "--source");
    if constexpr (requires { filter.step; }) filter.step = step; else refuse(step, "--step");
    if constexpr (!requires { filter.step; }) refuse(waitsFor, "--waits-for"); else if (waitsFor) filter.waitsFor = enumNamed<WaitsFor>(*waitsFor, "reason");
    if constexpr (!requires { filter.step; }) refuse(revision, "--revision"); else if (revision) filter.revision = numberIn(*revision, "--revision");
    if constexpr (!requires { filter.name; }) refuse(name, "--name");
    if constexpr (!requires { filter.code; }) refuse(code, "--code"); else if (code) filter.code = replyCodeIn(*code);
    if constexpr (!requires { filter.status; }) refuse(status, "--status"); else if (status) readStatuses(*status, filter.status);
    if constexpr (!requires { filter.since; }) refuse(since ? since : until, since ? "--since" : "--until");
    // clang-format on

    return session.read([&](Reader& reader) {
        if constexpr (requires { filter.since; }) {
            std::tie(filter.since, filter.until) = resolveTimes(reader);
        }
        if (id && !applyId(filter, *id, lookUp(reader, *id)))
            throw NotFound(inQuotes(*id) + " is no id or key that leads to " + std::string(Filter::list));
        if constexpr (requires { filter.name; }) {
            if (name)
                applyName(filter, *name, reader);
        }
        const auto require = [&](NameKind kind, const std::optional<std::string>& given) {
            if (given)
                requireName(reader, kind, *given);
        };
        if constexpr (requires { filter.channel; })
            require(NameKind::Channel, filter.channel);
        if constexpr (requires { filter.task; })
            require(NameKind::Task, filter.task);
        require(NameKind::Queue, queue);
        require(NameKind::Source, source);
        return filter;
    });
}

template EventFilter FilterOptions::resolve(Session&) const;
template DedupeHitFilter FilterOptions::resolve(Session&) const;
template EffectFilter FilterOptions::resolve(Session&) const;
template InboxFilter FilterOptions::resolve(Session&) const;
template ExecutionFilter FilterOptions::resolve(Session&) const;
template WaitFilter FilterOptions::resolve(Session&) const;
template ProblemFilter FilterOptions::resolve(Session&) const;
template QuarantineFilter FilterOptions::resolve(Session&) const;
template ScheduleFilter FilterOptions::resolve(Session&) const;
template AuditFilter FilterOptions::resolve(Session&) const;
template DefinitionFilter FilterOptions::resolve(Session&) const;

} // namespace signalbox::ctl
