#include "tests/engine/model/model.h"

#include "signalbox/core/text.h"
#include "signalbox/oversight/actions/erasing.h"
#include "tests/support/dump.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/open_work.h"
#include "tests/support/receiver.h"

#include <fmt/format.h>

namespace signalbox::test::model {
namespace {

/// $1 is the name of the channel, or the id of the event.
std::string statementFor(Verb verb) {
    const std::string effects = "array(select effect_key from signalbox.effects where event_id = $1)";
    const std::string parents = "array(select id from signalbox.executions where event_id = $1)";
    switch (verb) {
    case Verb::Mute:
        return fmt::format("mute_channel($1, '{} minutes', 'model')", muteTime);
    case Verb::Unmute:
        return "unmute_channel($1)";
    case Verb::Pause:
        return "pause_channel($1, 'model')";
    case Verb::Resume:
        return "resume_channel($1)";
    case Verb::RetryFailed:
        return "retry_failed_effects(" + effects + ")";
    case Verb::MarkDelivered:
        return "resolve_effects(" + effects + ", 'delivered', 'model')";
    case Verb::Resend:
        return "resolve_effects(" + effects + ", 'resend', 'model')";
    case Verb::Discard:
        return "discard_effects(" + effects + ", 'model')";
    case Verb::Redeliver:
        return "redeliver_effects(" + effects + ", 'model')";
    case Verb::Reopen:
        return "reopen_effects(" + effects + ", 'model')";
    case Verb::Replay:
        return "replay_events(array[$1::uuid])";
    case Verb::Cancel:
        return "cancel_executions(" + parents + ")";
    case Verb::RetryExecution:
        return "retry_executions(" + parents + ")";
    case Verb::RetryLatest:
        return "retry_executions(" + parents + ", p_latest => true)";
    default:
        return "retry_executions(array(select id from signalbox.executions where parent_id = any (" + parents + ")))";
    }
}

class RealRun {
public:
    explicit RealRun(const std::vector<History>& histories) : m_histories(histories), m_arrivals(histories.size()) {
        m_receiver.setRecording(false);
        m_receiver.setScript([this](const ReceivedRequest& request) { return answer(request); });
        // A Wednesday, `tickTime` before the schedules' tick.
        m_database.advanceClock(std::chrono::duration_cast<Duration>(
            parseTimestamp("2031-01-01T12:50:00Z") - m_database.query("select signalbox.now()").value().timestamp()));
        for (const History& history : histories)
            m_rules.push_back(history.rules);
        apply(m_rules);
    }

    std::vector<std::vector<Arrival>> run(Workers workers, std::optional<int> stopsAfter = {}) {
        for (; m_moment < std::ssize(moments); ++m_moment) {
            if (m_moment > 0)
                m_database.advanceClock(std::chrono::minutes(moments.at(m_moment) - moments.at(m_moment - 1)));
            performAll();
            requireTrueCounts();
            if (!workersRun(workers, m_moment))
                continue;
            // Sends come second, or their outcomes would race with the dispatch of later events.
            drainWithoutSending(m_database);
            requireTrueCounts();
            Worker(m_database).drain();
            requireTrueCounts();
            if (m_moment == stopsAfter)
                break;
        }
        const std::lock_guard lock(m_mutex);
        return m_arrivals;
    }

    /// Leaves the histories to themselves from here on, and says where the verdict on one of them was not true.
    std::vector<std::string> falseVerdicts() {
        // Each finding names the history that it is about.
        const auto historiesIn = [this](const std::string& rows) {
            std::map<std::string, std::string> found;
            for (const Row row :
                 m_database.query("select substring(subject from '^h\\d+'), text from (" + rows + ") r(subject, text)"))
                found[row[0].text()] = row[1].text();
            return found;
        };
        // What is wrong is forgotten, so that only open work can keep the verdict from ok.
        m_database.query("select signalbox.acknowledge_problems(array(select id from signalbox.problems))");
        const auto found = historiesIn("select subject, message from signalbox.findings()");
        const auto faulty = historiesIn(
            "select channel, status from signalbox.effects where status in ('ambiguous', 'failed') union all"
            " select name, 'paused' from signalbox.channel_status where paused union all"
            " select subject, waits_for from signalbox.open_work where signalbox.is_backlog(waits_for)");
        m_answersAll = true;
        m_database.query("select signalbox.set_schedule_paused(name, true) from signalbox.schedules");
        // Until all that is left waits for something other than time.
        for (int round = 0;
             round < 100 &&
             m_database.count(
                 "open_work where waits_for in ('time', 'event', 'worker', 'rate_limit') and kind <> 'alert'") > 0;
             ++round) {
            m_database.advanceClock(std::chrono::hours(6));
            Worker(m_database).drain();
        }
        const auto left = historiesIn("select subject, concat_ws(' ', count, kind, 'for', waits_for) from "
                                      "signalbox.open_work where kind <> 'alert'");

        std::vector<std::string> lies;
        for (const auto& [history, work] : left) {
            if (!found.contains(history))
                lies.push_back(fmt::format("{} was ok, and is left with {}", history, work));
        }
        for (const auto& [history, message] : found) {
            if (!faulty.contains(history))
                lies.push_back(fmt::format("nothing is wrong with {}, and the verdict says: {}", history, message));
        }
        if (left.empty() || found.size() >= m_histories.size())
            lies.emplace_back("the histories do not have both verdicts");
        return lies;
    }

    /// From now on each team's name is a marker, which the receiver quotes in its replies.
    void plantMarkers() { m_marker = "Marker-"; }

    /// Erases the first team, lets the histories go on without it, and says where its marker is left.
    std::vector<std::string> tracesAfterErasing(Erasure how) {
        const Subject team{"team", m_marker + "0"};
        const QString marker = QString::fromStdString(team.value);
        std::vector<std::string> traces;
        if (tablesWith(m_database, marker).count(' ') < 6)
            traces.emplace_back("the marker has not got far: " + tablesWith(m_database, marker).toStdString());
        const Operator actor(m_database, "model");
        Progress progress;
        LibpqReader reader(m_database);
        const auto field = eraseFieldAction("team");
        const Report report =
            how == Erasure::Whole
                ? eraseAboutAction(team).run(actor, targetsOf(team), "asked for", progress)
                : field.action.run(actor, *field.collect(reader, {{.where = "team = " + team.value}}, progress),
                                   "by mistake", progress);
        traces.push_back(report.unfinished ? report.summary : "");
        traces.push_back(tablesWith(m_database, marker).toStdString());
        requireTrueCounts();

        m_erased = team.value;
        ++m_moment;
        run(Workers::KeepUp);
        traces.push_back(tablesWith(m_database, marker).toStdString());
        traces.emplace_back(m_erasedArrivals > 0 ? "the receiver has got it again" : "");
        traces.emplace_back(
            tablesWith(m_database, QString::fromStdString(m_marker + "1")).isEmpty() ? "another team is gone" : "");
        std::erase(traces, "");
        return traces;
    }

private:
    void requireTrueCounts() const {
        if (const std::string mismatches = openWorkMismatches(m_database); !mismatches.empty())
            throw Error("open_work is not true: " + mismatches);
    }

    static std::string prefixOf(std::size_t history) { return fmt::format("h{}-", history); }

    Answer answer(const ReceivedRequest& request) {
        // "", the history, the channel, "ordered" or "any", and the team.
        const std::vector<std::string> path = splitAt(request.target, '/');
        const Json body = Json::parse(request.body);
        const bool isDigest = body["data"].isArray();
        const std::vector<Json> payloads = isDigest ? body["data"].items() : std::vector(1, body["data"]);
        Arrival arrival{m_moment,   std::stoi(path.at(2)),
                        path.at(4), body["message"].text(),
                        {},         path.at(3) == "ordered" && !isDigest ? payloads[0]["team"].text() : ""};
        for (const Json& payload : payloads)
            arrival.events.push_back(static_cast<int>(payload["n"].asInt()));

        const std::lock_guard lock(m_mutex);
        m_erasedArrivals +=
            !m_erased.empty() && (request.target + request.body).find(m_erased) != std::string::npos ? 1 : 0;
        m_arrivals.at(std::stoul(path[1])).push_back(arrival);
        const std::vector<Json>& answers = payloads[0]["answers"].items();
        const std::size_t before =
            m_requests[fmt::format("{} {} {} {}", path[1], path[2], arrival.message, arrival.events[0])]++;
        return {.status = before < answers.size() && !m_answersAll ? static_cast<int>(answers[before].asInt()) : 200,
                .body = m_marker.empty() ? "ok" : request.body};
    }

    void apply(const std::vector<Rules>& rules) {
        Json document;
        for (std::size_t index = 0; index < rules.size(); ++index)
            addDefinitions(rules[index], prefixOf(index), m_receiver.url('/' + std::to_string(index)), document);
        applyText(m_database, document.dump());
        m_rules = rules;
    }

    /// Each history goes on to its next apply, and then one apply serves them all.
    void performAll() {
        std::vector<std::size_t> next(m_histories.size());
        for (bool applies = true; std::exchange(applies, false);) {
            std::vector<Rules> wanted = m_rules;
            for (std::size_t index = 0; index < m_histories.size(); ++index) {
                for (const std::vector<Action>& actions = m_histories[index].actions; next[index] < actions.size();) {
                    const Action& action = actions[next[index]++];
                    if (action.moment == m_moment && action.verb == Verb::Apply) {
                        wanted[index] = action.rules;
                        applies = true;
                        break;
                    }
                    if (action.moment == m_moment)
                        perform(index, action);
                }
            }
            applyWhatIsAccepted(wanted);
        }
    }

    void applyWhatIsAccepted(std::vector<Rules> wanted) {
        while (wanted != m_rules) {
            const QString refusal = errorOf<InvalidInput>([&] { apply(wanted); });
            const auto named = QRegularExpression("h(\\d+)-child cannot be removed").match(refusal);
            if (named.hasMatch())
                wanted.at(named.captured(1).toUInt()) = m_rules.at(named.captured(1).toUInt());
            else if (!refusal.isEmpty())
                throw Error(refusal.toStdString());
        }
    }

    void perform(std::size_t history, const Action& action) {
        const std::string prefix = prefixOf(history);
        if (action.verb == Verb::Emit) {
            Json payload = payloadOf(action.event);
            if (!m_marker.empty() && payload.find("team"))
                payload.set("team", m_marker + (action.event.team == ModelEvent().team ? "0" : "1"));
            if (!m_erased.empty() && payload["team"] == Json(m_erased))
                return;
            const Result id =
                m_database.query("select signalbox.emit_event($1, $2)", prefix + nameOf(action.event.kind), payload);
            if (action.event.kind == EventKind::Alert || action.event.kind == EventKind::Order)
                m_eventIds[{history, action.event.number}] = id.value().text();
        } else if (action.verb <= Verb::Resume) {
            m_database.query("select signalbox." + statementFor(action.verb),
                             fmt::format("{}c{}", prefix, action.target));
        } else if (const auto id = m_eventIds.find({history, action.target}); id != m_eventIds.end()) {
            m_database.query("select signalbox." + statementFor(action.verb), id->second);
        }
    }

    const std::vector<History>& m_histories;
    std::vector<Rules> m_rules;
    std::map<std::pair<std::size_t, int>, std::string> m_eventIds;
    std::atomic<int> m_moment = 0;
    std::atomic<bool> m_answersAll = false;
    std::string m_marker;
    std::string m_erased;
    std::atomic<int> m_erasedArrivals = 0;
    std::mutex m_mutex;
    std::vector<std::vector<Arrival>> m_arrivals;
    std::map<std::string, std::size_t> m_requests;
    TestDatabase m_database;
    Receiver m_receiver;
};

} // namespace

std::vector<std::vector<Arrival>> realArrivals(const std::vector<History>& histories, Workers workers) {
    return RealRun(histories).run(workers);
}

std::vector<std::string> tracesAfterErasing(const std::vector<History>& histories, int moment, Erasure how) {
    RealRun run(histories);
    run.plantMarkers();
    run.run(Workers::KeepUp, moment);
    return run.tracesAfterErasing(how);
}

std::vector<std::string> falseVerdicts(const std::vector<History>& histories, int moment) {
    RealRun run(histories);
    run.run(Workers::KeepUp, moment);
    return run.falseVerdicts();
}

} // namespace signalbox::test::model
