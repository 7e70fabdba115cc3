#include "models/status/flow_map.h"

#include "signalbox/channels/channel_kind.h"
#include "signalbox/oversight/queries/flows.h"
#include "signalbox/oversight/queries/status.h"
#include "signalbox/oversight/traces/traces.h"
#include "signalbox/workflows/known_names.h"

#include <QSet>

#include <map>
#include <set>

namespace signalbox::console {
namespace {

using Kind = DefinitionKind;

/// Of the names that nothing defines or refers to.
constexpr std::size_t mostStrayEvents = 100;

class FlowMapper {
public:
    explicit FlowMapper(Reader& reader)
        : m_document(readRow(reader, LatestRevisionQuery{}).value_or(RevisionRow()).document.parsed()),
          m_now(readRow(reader, TotalsQuery{})->now) {
        for (const FlowNodeRow& row : readRows(reader, FlowNodesQuery{}))
            m_facts.emplace(row.id, row);
        for (const FlowRateRow& row : readRows(reader, FlowRatesQuery{}))
            m_rates[{row.source, row.target}] = row.perHour;
        for (const EventDefinitionRow& row : readRows(reader, EventDefinitionsQuery{})) {
            m_defined.insert(row.name);
            if (row.origin != Origin::Engine)
                event(row.name);
        }
        addStrayEvents();
        addProducers();
        for (const ChannelRow& row : readRows(reader, ChannelsQuery{}))
            addChannel(row);
        addTasks();
        addRoutes();
        addSources();
        markUntakenEvents();
    }

    FlowMap map;

private:
    std::string add(const std::string& id, FlowMap::Node node) {
        node.name = toQString(id).section(' ', 1);
        if (!map.nodes.contains(toQString(id)))
            map.nodes.insert(toQString(id), node);
        return id;
    }

    std::string event(const std::string& name) {
        m_events.insert(name);
        const std::int64_t rate = m_rates[{"", "event " + name}];
        return add("event " + name,
                   {.kind = "event",
                    .state = rate > 0 ? formatRate(rate) : "",
                    .rows = EventFilter{.name = name},
                    .definition = m_defined.contains(name) ? std::optional(Kind::Event) : std::nullopt});
    }

    void link(const std::string& from, const std::string& to, const Link& rows = {}, bool isAwaited = false) {
        if (m_linked.emplace(from, to).second)
            map.edges.append({toQString(from), toQString(to), isAwaited, isAwaited ? 0 : m_rates[{from, to}], rows});
    }

    /// A pattern that no known event fits stands for itself.
    std::vector<std::string> eventsFitting(const Json& patterns) const {
        std::vector<std::string> names;
        for (const std::string& pattern : settingItems(patterns)) {
            const std::size_t before = names.size();
            std::ranges::copy_if(m_events, std::back_inserter(names),
                                 [&](const std::string& name) { return nameFits(pattern, name); });
            if (names.size() == before)
                names.push_back(pattern);
        }
        return names;
    }

    void addStrayEvents() {
        std::multimap<Timestamp, std::string, std::greater<>> seen;
        for (const auto& [id, facts] : m_facts) {
            if (id.starts_with("event ") && !id.starts_with("event signalbox.") &&
                facts.lastAt > m_now - std::chrono::days(7))
                seen.emplace(facts.lastAt.value_or(m_now), id.substr(6));
        }
        std::size_t count = 0;
        for (auto each = seen.begin(); each != seen.end() && count++ < mostStrayEvents; ++each)
            event(each->second);
    }

    void addProducers() {
        for (const auto& [name, schedule] : m_document["schedules"].members()) {
            const FlowMap::Node node{
                "schedule",    {}, toQString(schedule["cron"].text()), {}, Link::toRow(ScheduleFilter{name}),
                Kind::Schedule};
            link(add("schedule " + name, node), event(schedule["emit"].text()));
        }
        for (const auto& [name, trigger] : m_document["table_triggers"].members()) {
            const std::string& emitted = trigger["emit"].text();
            link(add("table " + name,
                     {"table trigger", {}, toQString(trigger["table"].text()), {}, EventFilter{.name = emitted}}),
                 event(emitted));
        }
    }

    void addChannel(const ChannelRow& row) {
        if (!m_document["channels"].find(row.name))
            return;
        FlowMap::Node node{toQString(row.kind) + " channel", {}, {}, {}, ChannelPlace{row.name}, Kind::Channel};
        if (row.state != FlowState::Active)
            std::tie(node.state, node.tone) = std::pair(labelOf(nameOf(row.state)), toneOf(row.state));
        else if (row.ambiguous > 0)
            std::tie(node.state, node.tone) = std::pair(formatCount(row.ambiguous) + " ambiguous", Tone::Warning);
        else if (row.failed > 0)
            std::tie(node.state, node.tone) = std::pair(formatCount(row.failed) + " failed", Tone::Bad);
        else if (row.mutedUntil)
            std::tie(node.state, node.tone) = std::pair(QString("Muted"), Tone::Info);
        node.kind = node.state.isEmpty() ? node.kind : "channel";
        add("channel " + row.name, node);
        if (const Json* receipt = m_document["channels"][row.name].find("receipt"))
            link(event((*receipt)["event"].text()), "channel " + row.name, {}, true);
    }

    void addAwaited(const Json& awaited, const std::string& id) {
        for (const Json& each :
             awaited.isArray() ? awaited.items() : std::vector<Json>(awaited.isNull() ? 0 : 1, awaited))
            link(event(each.isObject() ? each["event"].text() : each.text()), id, {}, true);
    }

    void addSteps(const Json& steps, const std::string& task) {
        const std::string id = "task " + task;
        for (const Json& step : steps.items()) {
            addSteps(step["steps"], task);
            addSteps(step["parallel"], task);
            addAwaited(step["wait_for"], id);
            if (const Json* channel = step.find(step.find("call") ? "call" : "deliver"))
                link(id, "channel " + channel->text(), EffectFilter{.channel = channel->text(), .task = task});
            if (const Json* emitted = step.find("emit"))
                link(id, event(emitted->text()));
            if (const Json* child = step.find("invoke"); child && m_facts.contains("task " + child->text()))
                link(id, "task " + child->text());
        }
    }

    void addTasks() {
        for (const auto& [name, workflow] : m_document["workflows"].members()) {
            addSteps(workflow["steps"], name);
            addSteps(workflow["on_failure"], name);
        }
        for (const auto& [id, facts] : m_facts) {
            if (!id.starts_with("task "))
                continue;
            const std::string name = id.substr(5);
            const Json* workflow = m_document["workflows"].find(name);
            add(id, {!workflow                    ? "C++ task"
                     : workflow->find("debounce") ? "debounced workflow"
                                                  : "workflow",
                     {},
                     facts.troubles > 0 ? formatCount(facts.troubles) + " failed" : "",
                     facts.troubles > 0 ? Tone::Bad : Tone::Neutral,
                     ExecutionFilter{.task = name},
                     workflow ? Kind::Workflow : Kind::Task});
            for (const std::string& trigger : eventsFitting(facts.triggers.parsed()))
                link(event(trigger), id, ExecutionFilter{.name = trigger, .task = name});
            addAwaited(workflow ? (*workflow)["cancel_on"] : facts.waitsFor.parsed(), id);
        }
        // A C++ task's channels are only known from what it has sent.
        for (const auto& [ends, rate] : m_rates) {
            if (ends.first.starts_with("task ") && rate > 0 && map.nodes.contains(toQString(ends.first)) &&
                map.nodes.contains(toQString(ends.second)))
                link(ends.first, ends.second,
                     EffectFilter{.channel = ends.second.substr(8), .task = ends.first.substr(5)});
        }
    }

    void addRoutes() {
        for (const auto& [name, route] : m_document["routes"].members()) {
            const std::string id = "route " + name;
            FlowMap::Node node{route.find("digest")     ? "digest route"
                               : route.find("throttle") ? "throttled route"
                                                        : "route",
                               {},
                               {},
                               {},
                               EffectFilter{.route = name},
                               Kind::Route};
            if (const auto last = m_facts.contains(id) ? m_facts.at(id).lastAt : std::nullopt; !last)
                std::tie(node.state, node.tone) = std::pair(QString("Never fired"), Tone::Warning);
            else if (const auto days = std::chrono::floor<std::chrono::days>(m_now - *last).count(); days > 0)
                std::tie(node.state, node.tone) = std::pair("Silent for " + countOf(days, "day"), Tone::Info);
            node.kind = node.state.isEmpty() ? node.kind : "route";
            add(id, node);
            for (const std::string& trigger : eventsFitting(route["event"]))
                link(event(trigger), id, EffectFilter{.name = trigger, .route = name});
            for (const std::string& channel : settingItems(route["to"]))
                link(id, "channel " + channel, EffectFilter{.channel = channel, .route = name});
            for (const std::string& channel : settingItems(route["fallback"]["to"]))
                link(id, "channel " + channel, EffectFilter{.channel = channel, .route = name}, true);
            if (const Json* resolution = route["resolved_by"].find("event"))
                link(event(resolution->text()), id, EffectFilter{.name = resolution->text(), .route = name}, true);
        }
    }

    void addSources() {
        for (const std::string& name : m_document["sources"].keys()) {
            const std::string id = "source " + name;
            const std::int64_t held = m_facts.contains(id) ? m_facts.at(id).troubles : 0;
            add(id, {"source",
                     {},
                     held > 0 ? formatCount(held) + " in quarantine" : "",
                     held > 0 ? Tone::Warning : Tone::Neutral,
                     QuarantineFilter{.source = name},
                     Kind::Source});
            for (const std::string& emitted : eventsFitting(name + ".*")) {
                m_rates[{id, "event " + emitted}] = m_rates[{"", "event " + emitted}];
                link(id, event(emitted), EventFilter{.name = emitted});
            }
        }
    }

    void markUntakenEvents() {
        QSet<QString> taken;
        for (const FlowMap::Edge& edge : std::as_const(map.edges))
            taken.insert(edge.from);
        for (auto node = map.nodes.begin(); node != map.nodes.end(); ++node) {
            if (node->kind == "event" && !taken.contains(node.key()))
                std::tie(node->state, node->tone) = std::pair(QString("Nothing takes it"), Tone::Warning);
        }
        map.edges.removeIf(
            [&](const FlowMap::Edge& edge) { return !map.nodes.contains(edge.from) || !map.nodes.contains(edge.to); });
    }

    const Json m_document;
    const Timestamp m_now;
    std::map<std::string, FlowNodeRow> m_facts;
    std::map<std::pair<std::string, std::string>, std::int64_t> m_rates;
    std::set<std::string> m_defined;
    std::set<std::string> m_events;
    std::set<std::pair<std::string, std::string>> m_linked;
};

} // namespace

FlowMap FlowMap::read(Reader& reader) {
    return FlowMapper(reader).map;
}

FlowMap FlowMap::around(const QString& id) const {
    QSet<qsizetype> kept;
    for (const bool forward : {true, false}) {
        QSet<QString> reached{id};
        for (QStringList open{id}; !open.isEmpty();) {
            const QString at = open.takeLast();
            for (qsizetype index = 0; index < edges.size(); ++index) {
                const auto [near, far] = forward ? std::pair(edges[index].from, edges[index].to)
                                                 : std::pair(edges[index].to, edges[index].from);
                if (near != at)
                    continue;
                kept.insert(index);
                if (!reached.contains(far))
                    reached.insert(open.emplace_back(far));
            }
        }
    }
    FlowMap part{{{id, nodes.value(id)}}, {}};
    for (qsizetype index = 0; index < edges.size(); ++index) {
        if (!kept.contains(index))
            continue;
        const Edge& edge = part.edges.emplace_back(edges[index]);
        part.nodes.insert(edge.from, nodes[edge.from]);
        part.nodes.insert(edge.to, nodes[edge.to]);
    }
    return part;
}

bool FlowMap::hasShapeOf(const FlowMap& other) const {
    return nodes.keys() == other.nodes.keys() &&
           std::ranges::equal(edges, other.edges, [](const Edge& one, const Edge& its) {
               return one.from == its.from && one.to == its.to;
           });
}

QString formatRate(qint64 perHour) {
    return perHour >= 7200  ? formatCount((perHour + 1800) / 3600) + "/s"
           : perHour >= 120 ? formatCount((perHour + 30) / 60) + "/min"
                            : formatCount(perHour) + "/h";
}

} // namespace signalbox::console
