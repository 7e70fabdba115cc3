#pragma once

#include <string>

namespace signalbox::test {

/// SQL that records one action for each row of `jobs`, which has the columns execution_id and token. `action` is the
/// arguments of jsonb_build_object.
inline std::string recordAction(const std::string& action, const std::string& jobs) {
    return "select signalbox.record_actions(execution_id, token, jsonb_build_array(jsonb_build_object("
           "'execution_id', execution_id, 'token', token, " +
           action + "))) from " + jobs;
}

/// The same for a wait of the step "first" for `paid`, whose filter and timeout are SQL expressions.
inline std::string beginWait(const std::string& filter, const std::string& timeout, const std::string& jobs) {
    return recordAction("'kind', 'wait', 'step', 'first', 'span', " + timeout +
                            ", 'value', jsonb_build_array(jsonb_build_object('event', 'paid', 'filter', " + filter +
                            "))",
                        jobs);
}

} // namespace signalbox::test
