#pragma once

#include "signalbox/workflows/check_template.h"
#include "signalbox/workflows/known_names.h"

#include <functional>
#include <set>

namespace signalbox {

/// The part of a wait's filter that depends on no event, which the database checks when it is applied.
struct FixedFilter {
    YamlPlace place;
    std::string event;
    Json filter;
};

/// Checks the steps of one workflow in order, and knows what each can see of those before it. Throws LineError.
class StepCompiler {
public:
    /// `triggers` are the names of the events that start it.
    StepCompiler(const KnownNames& known, Json triggers) : m_known(known), m_triggers(std::move(triggers)) {}

    /// Returns the steps as they are stored.
    Json compileSteps(YamlNode& steps);
    /// The same for steps of which none sees another.
    Json compileBranches(YamlNode& steps);
    /// From here on, templates also see `error` and `failed_step`.
    void beginFailureSteps() { m_handlesFailure = true; }
    /// Within `compile`, templates also see these names.
    void insideLoop(const std::vector<std::string>& names, const std::function<void()>& compile);

    const KnownNames& known() const { return m_known; }
    /// What a template here can see.
    ScopeShape scope() const;
    /// The checked template under `key`, if the step has one.
    std::optional<Json> templateAt(YamlNode& step, std::string_view key) const;
    std::optional<std::string> textTemplateAt(YamlNode& step, std::string_view key) const;
    /// Milliseconds, or a template that gives a duration.
    Json durationAt(YamlNode& duration) const;
    /// The same for the `timeout` of a step, if it has one.
    std::optional<Json> timeoutOf(YamlNode& step) const;
    /// One event that is waited for, as {event, filter}.
    Json awaited(YamlNode& name, YamlNode* filter);
    /// A list of those from a name, a map with `event` and `filter`, or a list of either.
    Json awaitedAt(YamlNode& list);

    std::vector<FixedFilter> fixedFilters;

private:
    Json compileList(YamlNode& steps, const std::function<void()>& afterEach);
    Json compileStep(YamlNode& step);

    const KnownNames& m_known;
    Json m_triggers;
    /// The names of the events that the present step waits for.
    Json m_awaited;
    Json m_stepShapes = Json::object();
    std::set<std::string> m_ids;
    std::vector<std::vector<std::string>> m_loops;
    bool m_handlesFailure = false;
};

/// Throws InvalidInput if the template gives no duration.
Duration filledDuration(const Json& stored, const Json& scope);

std::optional<Duration> filledDuration(const std::optional<Json>& stored, const Json& scope);

/// Whether a step goes on when what it waits for has failed.
bool continuesOnFailure(YamlNode& step);

/// The steps of a stored workflow as one flat list in their order, with one entry for each event that a wait may take.
/// SQL reads this.
Json outlineOf(const Json& workflow);

} // namespace signalbox
