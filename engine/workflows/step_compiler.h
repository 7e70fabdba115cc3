#pragma once

#include "signalbox/workflows/known_names.h"

namespace signalbox {

/// The part of a wait's filter that depends on no event, which the database checks when it is applied.
struct FixedFilter {
    /// A JSON Pointer into the file.
    std::string at;
    std::string event;
    Json filter;
};

/// Checks the steps of one workflow in order, and knows what each can see of those before it. Throws LineError.
class StepCompiler {
public:
    /// `pointer` leads to the workflow in its file.
    StepCompiler(std::string pointer, const KnownNames& known) : m_pointer(std::move(pointer)), m_known(known) {}

    /// Returns the steps as they are stored.
    Json compileSteps(YamlNode& steps);

    const KnownNames& known() const { return m_known; }
    /// The checked template under `key`, if the step has one.
    std::optional<Json> templateAt(YamlNode& step, std::string_view key) const;
    std::optional<std::string> textTemplateAt(YamlNode& step, std::string_view key) const;
    void noteFixedFilter(const std::string& event, Json filter);

    std::vector<FixedFilter> fixedFilters;

private:
    Json scope() const;
    Json compileStep(YamlNode& step);
    std::optional<std::string> conditionAt(YamlNode& step, const char* key) const;

    std::string m_pointer;
    const KnownNames& m_known;
    Json m_stepShapes = Json::object();
};

} // namespace signalbox
