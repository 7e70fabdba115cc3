#include "signalbox/oversight/actions/effect_actions.h"
#include "signalbox/oversight/queries/execution_parts.h"
#include "signalbox/oversight/queries/fields.h"
#include "signalbox/oversight/queries/flows.h"
#include "signalbox/oversight/queries/history.h"
#include "signalbox/oversight/queries/mutes.h"
#include "signalbox/oversight/queries/names.h"
#include "signalbox/oversight/queries/revisions.h"
#include "signalbox/oversight/queries/schedules.h"
#include "signalbox/oversight/queries/search.h"
#include "signalbox/oversight/queries/sources.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/queries/tasks.h"
#include "signalbox/oversight/queries/timeline.h"
#include "signalbox/oversight/queries/upkeep.h"
#include "signalbox/oversight/reconciling/candidates.h"
#include "signalbox/oversight/traces/traces.h"
#include "tests/support/engine_helpers.h"

#include <random>
#include <set>

using namespace signalbox;
using namespace signalbox::test;

namespace {

using AllQueries = boost::mp11::mp_list<
    EventFilter, DedupeHitFilter, EffectFilter, InboxFilter, ExecutionFilter, WaitFilter, AuditFilter, DefinitionFilter,
    EventDefinitionsQuery, LatestRevisionQuery, NamesQuery, SearchQuery, ChannelsQuery, QueuesQuery, WorkersQuery,
    TotalsQuery, PulseQuery, HistoryQuery, MaintenanceRunsQuery, TableSizesQuery, RetentionQuery, VacuumBlockerQuery,
    EventFactsQuery, EventSubscriptionsQuery, EventExecutionsQuery, EventReplaysQuery, EffectFactsQuery, AttemptsQuery,
    ExecutionFactsQuery, StepsQuery, NearMissesQuery, FindingsQuery, HeldQuery, ProblemFilter, ChannelHistoryQuery,
    DecisionsQuery, EventReceiptsQuery, OutdatedStepsQuery, DefinitionChangeQuery, CandidatesQuery, StatusCodesQuery,
    SourcesQuery, QuarantineFilter, QuarantinedContentsQuery, MutesQuery, AwaitedQuery, SlotHoldersQuery,
    ScheduleFilter, RevisionFilter, RevisionPairQuery, FlowNodesQuery, FlowRatesQuery, OpenWorkQuery, TasksQuery,
    TaskStepsQuery, TaskLinesQuery, TaskHistoryQuery, MarksQuery, TimelineQuery, DefinedFieldsQuery, SamplesQuery,
    PredicateQuery, IsStoredQuery, SubjectsQuery, SubjectKindsQuery, OriginQuery, StoryQuery, MomentsQuery,
    EventTurnsQuery>;

/// The types of PostgreSQL that a member of this type can stand for.
template <typename Value>
QStringList sqlTypesOf() {
    if constexpr (isOptional<Value>)
        return sqlTypesOf<typename Value::value_type>();
    else if constexpr (isVector<Value>)
        return DescribedStruct<typename Value::value_type>
                   ? QStringList{"jsonb"}
                   : sqlTypesOf<typename Value::value_type>().replaceInStrings(QRegularExpression("$"), "[]");
    else if constexpr (std::same_as<Value, JsonText> || std::same_as<Value, Json>)
        return {"json", "jsonb", "text"};
    else if constexpr (std::same_as<Value, bool>)
        return {"boolean"};
    else if constexpr (std::integral<Value> || std::same_as<Value, Duration>)
        return {"integer", "bigint"};
    else if constexpr (std::same_as<Value, Timestamp>)
        return {"timestamp with time zone"};
    else if constexpr (isId<Value>)
        return {"uuid"};
    else
        return {"text"};
}

using TypesByName = QMap<QString, QStringList>;

template <typename Struct>
TypesByName membersOf() {
    TypesByName members;
    forEachMember<Struct>([&]<typename Value>(const std::string& name, Value Struct::*) {
        // These reach SQL compiled, or as JSON.
        const TypesByName special{
            {"where", {"jsonpath[]"}}, {"columns", {"jsonb"}}, {"predicate", {"text", "jsonpath"}}};
        const QString key = QString::fromStdString(name);
        members.insert(key, std::same_as<Struct, StoryIds> && isVector<Value>
                                ? QStringList{"text"}
                                : special.value(key, sqlTypesOf<Value>()));
    });
    return members;
}

/// Where the struct and what PostgreSQL says of its SQL disagree.
template <Query Struct>
QStringList mismatchesOf(const Database& database, Order order) {
    const Statement& statement = statementOf<Struct>(order);
    Connection connection(database.url());
    connection.script("prepare it as " + statement.sql);
    const std::string nulls = joined(std::vector<std::string>(statement.parameterNames.size(), "null"));
    connection.script("create temporary table result as execute it" + (nulls.empty() ? "" : '(' + nulls + ')') +
                      " with no data");

    QStringList mismatches;
    const auto compare = [&](TypesByName wanted, const Result& found, const QStringList& optional) {
        for (const Row row : found) {
            const QString name = QString::fromStdString(row[0].text());
            if (!wanted.take(name).contains(QString::fromStdString(row[1].text())) && !optional.contains(name))
                mismatches.append(name + " is " + row[1].text().c_str() + " in SQL");
        }
        for (const QString& name : wanted.keys())
            mismatches.append(name + " is not in SQL");
    };
    TypesByName columns = membersOf<typename Struct::Row>();
    QStringList window;
    if constexpr (ListFilter<Struct>) {
        columns.insert(
            {{"position", {"text"}}, {"tiebreak", {"text"}}, {"matches", {"boolean"}}, {"ordinal", {"bigint"}}});
        window = {"position", "tiebreak", "limit", "slice", "whole", "ids"};
    }
    // Text may be given where SQL takes an id.
    compare(
        membersOf<Struct>(),
        connection.query("select n, case when n in ('id', 'origin') and $2 then 'text' else t::text end"
                         " from pg_prepared_statements, unnest($1::text[], parameter_types) p(n, t) where name = 'it'",
                         statement.parameterNames, std::same_as<Struct, SearchQuery>),
        window);
    compare(
        columns,
        connection.query(
            "select attname, atttypid::regtype from pg_attribute where attrelid = 'result'::regclass and attnum > 0"),
        {});
    return mismatches;
}

struct WrongRow {
    bool name = false;
    std::string nmae;
};
BOOST_DESCRIBE_STRUCT(WrongRow, (), (name, nmae))

struct WrongQuery {
    std::optional<std::string> knid;

    using Row = WrongRow;
    static constexpr std::string_view file = "status/names";
};
BOOST_DESCRIBE_STRUCT(WrongQuery, (), (knid))

} // namespace

class QueryTest : public QObject {
    Q_OBJECT

    template <DescribedEnum Enum>
    static QString namesOf() {
        QStringList names;
        for (const auto& enumerator : enumerators<Enum>())
            names.append(QString::fromStdString(enumerator.second));
        names.sort();
        return names.join(' ');
    }

private slots:
    void everyStructFitsItsSql() {
        const TestDatabase database;
        std::set<std::string> unread;
        for (const SqlFile& file : sqlFiles()) {
            if (file.path.starts_with("reads/") && file.path != "reads/begin.sql")
                unread.emplace(file.path);
        }
        QStringList mismatches;
        boost::mp11::mp_for_each<AllQueries>([&]<typename Struct>(const Struct&) {
            unread.erase("reads/" + std::string(Struct::file) + ".sql");
            if (QString::fromStdString(statementOf<Struct>().sql).remove(QRegularExpression("'[^']*'")).contains('?'))
                mismatches.append(QString::fromUtf8(Struct::file.data()) + ": Qt would take its ? for a parameter");
            for (const Order order : {Order::Ascending, Order::Descending}) {
                for (const QString& mismatch : mismatchesOf<Struct>(database, order))
                    mismatches.append(QString::fromUtf8(Struct::file.data()) + ": " + mismatch);
            }
        });
        QCOMPARE(mismatches.join('\n'), "");
        QCOMPARE(joined({unread.begin(), unread.end()}), "");
    }

    void aStructThatDoesNotFitIsCaughtAndNeverRuns() {
        const TestDatabase database;
        QCOMPARE(mismatchesOf<WrongQuery>(database, Order::Ascending).join(", "),
                 "kind is text in SQL, knid is not in SQL, name is text in SQL, nmae is not in SQL");
        LibpqReader reader(database);
        VERIFY_CONTAINS(errorOf<std::logic_error>([&] { reader.snapshot([&] { readRows(reader, WrongQuery{}); }); }),
                        ":knid");
    }

    void theEnumsHaveTheValuesOfTheirConstraints() {
        const TestDatabase database;
        const auto allowedBy = [&](const char* constraint) {
            return database.text(
                "select string_agg(m[1], ' ' order by m[1] collate \"C\") from pg_constraint,"
                " regexp_matches(pg_get_constraintdef(oid), '''(\\w+)''', 'g') m where conname ~ ('^' || $1)",
                constraint);
        };
        QCOMPARE(namesOf<EffectStatus>(), allowedBy("(open|outcome)_status_is_known"));
        QCOMPARE(namesOf<Outcome>(), allowedBy("attempt_outcome_is_known"));
        QCOMPARE(namesOf<Origin>(), allowedBy("event_origin_is_known"));
        QCOMPARE(namesOf<StepRecord>().remove(QRegularExpression("(error|move|live_move|open_\\w+|retry) ")),
                 allowedBy("step_kind_is_known"));
        QCOMPARE(namesOf<ProblemKind>().remove(" quarantine").remove(" paused"),
                 allowedBy("problem_kind_is_known") + ' ' + allowedBy("tally_kind_is_known"));
        QCOMPARE(namesOf<Decision>(), allowedBy("decision_is_known"));
        QCOMPARE(namesOf<Evidence>(), allowedBy("evidence_is_known"));
    }

    void anEmptyTextIsNoWildcard() {
        const TestDatabase database;
        Client(database).emit("a");
        LibpqReader reader(database);
        reader.snapshot([&] {
            QCOMPARE(ListQuery<EventFilter>().read(reader, {}).rows.size(), 1U);
            QVERIFY(ListQuery<EventFilter>{{.name = ""}}.read(reader, {}).rows.empty());
            QVERIFY(ListQuery<EventFilter>{{.name = std::string("a\0", 2)}}.read(reader, {}).rows.empty());
        });
    }

    void anActionNarrowsAFilterAndNeverWidensIt() {
        using enum EffectStatus;
        const auto discard = discardEffectsAction();
        QVERIFY(discard.narrowed({})->status == (std::vector{Pending, Ambiguous, Failed}));
        QVERIFY(discard.narrowed({.status = {Delivered, Failed}})->status == std::vector{Failed});
        QVERIFY(!discard.narrowed({.status = {Delivered}}));
    }

    void aLinkGivesBackItsFilterAsThatTypeOnly() {
        const EffectFilter filter{.event = EventId::generate(),
                                  .status = {EffectStatus::DuplicateSuppressed},
                                  .code = 503,
                                  .since = parseTimestamp("2026-01-01T00:00:00.000001Z")};
        QVERIFY(parametersOf(Link(filter).as<EffectFilter>().value()) == parametersOf(filter));
        QVERIFY(!Link(filter).as<EventFilter>());
    }

    void everyMixOfFiltersFindsWhatPlainSqlDoes() {
        const TestDatabase database;
        applyText(database, "channels: {a: {kind: in_app}, b: {kind: in_app}, c: {kind: in_app}}\n"
                            "routes: {x: {event: x, to: [a, b]}, y: {event: y, to: [b, c]}}");
        for (const char* name : {"x", "y"})
            database.query(
                "select count(*) from signalbox.emit_events($1, array(select jsonb_build_object('n', 'N' || n)"
                " from generate_series(1, 3000) n))",
                name);
        drainWithoutSending(database);
        database.connection()->script(
            "update signalbox.effect_ledger set created_at = timestamptz '2026-01-01Z' + id * interval '1 second';"
            "update signalbox.open_effects set created_at = timestamptz '2026-01-01Z' + effect_id * interval '1 "
            "second';"
            "insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, code, outcome, worker)"
            " select id, t, now(), now(), 400 + (id + t) % 5, 'rejected', 'w' from signalbox.effect_ledger, "
            "generate_series(1, 2) t");
        settlePending(database, "(array['pending', 'failed', 'delivered'])[id % 3 + 1]");

        std::mt19937 random(8);
        LibpqReader reader(database);
        const Timestamp start = parseTimestamp("2026-01-01T00:00:00Z");
        for (int round = 0; round < 40; ++round) {
            const auto maybe = [&]<typename Value>(Value value) {
                return random() % 2 ? std::optional(value) : std::nullopt;
            };
            EffectFilter filter{.name = maybe(std::string("y")),
                                .channel = maybe(std::string("b")),
                                .code = maybe(std::int64_t{402}),
                                .text = maybe(std::string("n29")),
                                .since = maybe(start + std::chrono::seconds(random() % 6000)),
                                .until = maybe(start + std::chrono::seconds(6000 + random() % 6000))};
            if (random() % 2)
                filter.status = {EffectStatus::Failed, EffectStatus::Pending};
            const Order order = random() % 2 ? Order::Ascending : Order::Descending;
            std::vector<std::int64_t> found;
            ListQuery<EffectFilter>{filter, order}.walk(reader, {.limit = 700}, Progress(), [&](const auto& slice) {
                std::ranges::transform(slice.rows, std::back_inserter(found), &EffectRow::id);
                return true;
            });
            if (order == Order::Descending)
                std::ranges::reverse(found);
            const QString same = database.text(
                "select $1::bigint[] = array(select f.id from signalbox.effects f"
                " cross join lateral (select * from signalbox.event_log where id = f.event_id offset 0) e"
                " where name = coalesce($2, name) and channel = coalesce($3, channel) and ($4::int is null or (f.id + "
                "2) % 5 = 2)"
                " and ($5::text is null or payload ->> 'n' like 'N29%') and created_at >= coalesce($6, created_at)"
                " and created_at < coalesce($7, timestamptz 'infinity') and ($8 or status <> 'delivered') order by "
                "f.id)",
                found, filter.name, filter.channel, filter.code, filter.text, filter.since, filter.until,
                filter.status.empty());
            QVERIFY2(same == "t", toJson(filter).dump().c_str());
        }
    }
};

SIGNALBOX_TEST(QueryTest);
#include "query_test.moc"
