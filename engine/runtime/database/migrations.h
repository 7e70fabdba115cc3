#pragma once

#include "signalbox/database/database.h"

namespace signalbox {

struct MigrationReport {
    int fromVersion = 0;
    int toVersion = 0;
    bool changed = false;
};

/// The schema version that this program is written for.
int latestSchemaVersion();

/// Brings the schema up to date in one transaction. It is safe to start twice at once, and changes nothing
/// when there is nothing to do. Throws SchemaMismatch if the schema is newer than this program.
MigrationReport migrate(const Database& database);

/// Throws SchemaMismatch, saying what to do, unless the schema is the one that this program is written for.
void requireCurrentSchema(const Database& database);

} // namespace signalbox
