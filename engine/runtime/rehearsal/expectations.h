#pragma once

#include "signalbox/rehearsal/rehearsal.h"
#include "signalbox/yaml/yaml_node.h"

namespace signalbox {

/// One thing that a scenario expects.
struct Expectation {
    int line = 1;
    /// What is the case instead. Empty if it is met.
    std::function<std::string(const Rehearsal&)> disappointment;
};

/// Those under one `expect`. Throws LineError, also for a channel or a task that the database does not have.
std::vector<Expectation> readExpectations(YamlNode& expect, const Database& database);

/// Throws LineError at `node` unless `name` is a "channel" or a "task".
void requireDefined(const Database& database, const std::string& kind, const std::string& name, const YamlNode& node);

} // namespace signalbox
