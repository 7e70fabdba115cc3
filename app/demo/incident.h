#pragma once

#include "signalbox/database/database.h"

#include <cstdint>
#include <functional>
#include <string>

namespace signalbox::console {

/// The demo's bad day. Its whole state is in the definitions, where a channel's URL tells its receiver how to
/// misbehave.

/// Adds 23 channels, of which three go wrong, and a workflow with a mistake, and emits their events. Nothing may
/// listen on `closedPort`.
void startIncident(const Database& database, int closedPort, const std::string& by);
/// Does what other people would: renews the token, brings the receivers back, and corrects the workflow.
void mendIncident(const Database& database, const std::string& by);

enum class IncidentStage { None, Raging, Mended };
IncidentStage incidentStageOf(const Json& definitions);

/// Writes what the ledger's receiver has logged, as a web server would. Returns the number of lines.
std::int64_t saveLedgerLog(const Database& database, const std::string& path);

} // namespace signalbox::console
