#pragma once

#include "signalbox/signalbox.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QTest>

namespace signalbox::test {

inline ApplyReport applyText(const Database& database, const std::string& yaml, const ApplyOptions& options = {}) {
    return applyDefinitions(database, {"test.yaml", yaml}, options);
}

/// Dispatches, runs workflows and does due maintenance until nothing is left. Effects stay pending.
inline void drainWithoutSending(const Database& database) {
    Worker(database, {.deliver = false}).drain();
}

/// Moves each pending effect to the status that the SQL expression `status` gives for its row of `effects`, as its
/// attempt or an operator would have.
inline void settlePending(const Database& database, const std::string& status) {
    database.query("select signalbox.move_effects(array(select row(id, wanted, case wanted when 'discarded' then"
                   " 'operator' else 'attempt' end, case when wanted <> 'delivered' then 'why' end, null, null,"
                   " case wanted when 'ambiguous' then created_at end)::signalbox.effect_move"
                   " from signalbox.effects f, cast(" +
                   status + " as text) wanted where status = 'pending' and wanted <> 'pending'))");
}

inline QString stateOf(const TestDatabase& database, const ExecutionId& execution) {
    return database.text("select state from signalbox.executions where id = $1", execution);
}

} // namespace signalbox::test
