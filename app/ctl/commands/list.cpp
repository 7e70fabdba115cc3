#include "app/ctl/filter_options.h"
#include "app/ctl/long_work.h"
#include "app/ctl/output.h"
#include "signalbox/oversight/queries/audit.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/effects.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/queries/executions.h"
#include "signalbox/oversight/queries/problems.h"
#include "signalbox/oversight/queries/schedules.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/words.h"

#include <regex>

namespace signalbox::ctl {
namespace {

struct ListOptions {
    std::string what;
    FilterOptions filters;
    std::string columns;
    bool oldestFirst = false;
    int limit = 50;
    bool json = false;
};

std::vector<std::string> fieldsIn(const std::string& columns) {
    static const std::regex field(R"((?:"[^"]*"|[^,\s])+)");
    return {std::sregex_token_iterator(columns.begin(), columns.end(), field), std::sregex_token_iterator()};
}

/// With the fields that were asked for, in place of the payload that they are from.
Json withFields(Json cells, const Json& row, const std::vector<std::string>& fields) {
    if (!fields.empty()) {
        cells.erase("payload");
        cells.erase("metadata");
    }
    for (const std::string& field : fields)
        cells.set(cells.find(field) ? "payload." + field : field, cellOf(field, row["fields"][field]));
    return cells;
}

/// Prints up to the limit: JSON as the rows come, since each may be a mebibyte, and a table once it is complete.
template <ListFilter Filter, typename... Members>
int printList(Session& session, const ListOptions& options, ListQuery<Filter> query, Members... columns) {
    if (options.columns.size() > 2000)
        throw UsageError("--columns takes at most 2,000 bytes");
    const std::vector<std::string> fields = fieldsIn(options.columns);
    if constexpr (HasFields<Filter>)
        query.filter.columns = fields;
    else if (!fields.empty())
        throw UsageError("--columns does not apply to " + std::string(Filter::list));
    query.order = options.oldestFirst ? Order::Ascending : query.order;
    LongWork work;
    Json table = Json::array();
    std::int64_t found = 0;
    std::int64_t examined = 0;
    const Window window{.limit = std::min(options.limit + 1, 200), .whole = true};
    const bool complete = query.walk(session.reader(), window, work, [&](const Slice<typename Filter::Row>& slice) {
        for (const auto& row : slice.rows) {
            if (++found > options.limit)
                return false;
            const Json whole = rowAsJson(row);
            if (options.json) {
                work.clearLine();
                printArrayItem(whole, found == 1);
            } else {
                table.push(
                    withFields({Json::Member{nameOf(columns), cellOf(nameOf(columns), whole[nameOf(columns)])}...},
                               whole, fields));
            }
        }
        examined += slice.reach.examined;
        work.report(found, 0, words::count(examined) + " searched, " + words::count(found) + " found");
        return true;
    });
    work.clearLine();
    if (options.json)
        printResult(found == 0 ? "[]" : "\n]");
    printTable(table);
    if (found > options.limit)
        printNotice("there are more than these " + std::to_string(options.limit) + ": raise --limit");
    else if (!complete)
        printNotice("stopped after searching " + words::count(examined, "row"));
    else if (found == 0 && !options.json)
        printNotice("none");
    return complete || found > options.limit ? 0 : 1;
}

template <ListFilter Filter, auto... columns>
int listOf(Session& session, const ListOptions& options) {
    return printList<Filter>(session, options, {options.filters.resolve<Filter>(session)}, columns...);
}

int listAmbiguous(Session& session, const ListOptions& options) {
    using R = EffectRow;
    if (options.filters.status.value_or("ambiguous") != "ambiguous")
        throw UsageError("these are all ambiguous: for another --status, list effects");
    auto filter = options.filters.resolve<EffectFilter>(session);
    filter.status = {EffectStatus::Ambiguous};
    return printList<EffectFilter>(session, options, {filter, Order::Ascending}, &R::effectKey, &R::channel,
                                   &R::attempts, &R::createdAt, &R::reason, &R::eventId, &R::code, &R::about);
}

const std::vector<std::pair<std::string, int (*)(Session&, const ListOptions&)>> lists{
    {"events", listOf<EventFilter, &EventRow::id, &EventRow::name, &EventRow::emittedAt, &EventRow::dispatchState,
                      &EventRow::dedupeKey, &EventRow::payload, &EventRow::metadata, &EventRow::outcome>},
    {"dedupe-hits", listOf<DedupeHitFilter, &DedupeHitRow::eventId, &DedupeHitRow::name, &DedupeHitRow::dedupeKey,
                           &DedupeHitRow::payloadDiffers, &DedupeHitRow::hitAt>},
    {"effects",
     listOf<EffectFilter, &EffectRow::effectKey, &EffectRow::channel, &EffectRow::status, &EffectRow::attempts,
            &EffectRow::createdAt, &EffectRow::reason, &EffectRow::eventId, &EffectRow::code, &EffectRow::about>},
    {"ambiguous", listAmbiguous},
    {"executions", listOf<ExecutionFilter, &ExecutionRow::id, &ExecutionRow::task, &ExecutionRow::state,
                          &ExecutionRow::createdAt, &ExecutionRow::error, &ExecutionRow::eventId, &ExecutionRow::step,
                          &ExecutionRow::revision, &ExecutionRow::about>},
    {"problems", listOf<ProblemFilter, &ProblemRow::id, &ProblemRow::kind, &ProblemRow::subject, &ProblemRow::count,
                        &ProblemRow::lastAt, &ProblemRow::cause>},
    {"waits", listOf<WaitFilter, &WaitRow::executionId, &WaitRow::task, &WaitRow::step, &WaitRow::eventName,
                     &WaitRow::filter, &WaitRow::deadline>},
    {"inbox", listOf<InboxFilter, &InboxRow::createdAt, &InboxRow::channel, &InboxRow::state, &InboxRow::message,
                     &InboxRow::eventId>},
    {"quarantine", listOf<QuarantineFilter, &QuarantineRow::id, &QuarantineRow::source, &QuarantineRow::receivedAt,
                          &QuarantineRow::size, &QuarantineRow::reason>},
    {"schedules", listOf<ScheduleFilter, &ScheduleRow::name, &ScheduleRow::state, &ScheduleRow::cron,
                         &ScheduleRow::timezone, &ScheduleRow::event, &ScheduleRow::lastAt, &ScheduleRow::nextAt>},
    {"definitions", listOf<DefinitionFilter, &DefinitionRow::kind, &DefinitionRow::name, &DefinitionRow::origin,
                           &DefinitionRow::summary>},
    {"audit", listOf<AuditFilter, &AuditRow::at, &AuditRow::who, &AuditRow::action, &AuditRow::subject, &AuditRow::note,
                     &AuditRow::what>}};

} // namespace

void declareList(const Command& program) {
    const Command command =
        program.add("list", "List events, effects, executions, waits and more",
                    {"list ambiguous", "list effects --channel billing-hook --status failed --code 401",
                     "list events --name invoice.paid --text inv-4711 --since 2d --json",
                     "list events --where 'total > 1000 and billTo.country in (DE, AT)' --columns orderId,total"});
    const auto options = std::make_shared<ListOptions>();
    Command::Argument what{.name = "WHAT", .help = "What to list", .required = true};
    for (const auto& list : lists)
        what.choices.push_back(list.first);
    command.take(what, options->what);
    options->filters.declare(command);
    command.take({"--columns", "Also show these fields of the payload, with commas between", "FIELDS"},
                 options->columns);
    command.take({"--oldest-first", "Begin with the oldest"}, options->oldestFirst);
    command.take({.name = "--limit", .help = "At most this many (default: 50)", .most = 100'000}, options->limit);
    command.take({"--json", "Print a JSON array, with every field and nothing cut short"}, options->json);
    command.runs(options, [](Session& session, const ListOptions& given) {
        return std::ranges::find(lists, given.what, &decltype(lists)::value_type::first)->second(session, given);
    });
}

} // namespace signalbox::ctl
