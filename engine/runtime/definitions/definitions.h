#pragma once

#include "signalbox/database/database.h"

#include <filesystem>

namespace signalbox {

inline constexpr std::size_t maxDefinitionsBytes = std::size_t{1024} * 1024;

/// The text of a definitions file, and the name that messages call it by.
struct DefinitionsFile {
    std::string name;
    std::string bytes;

    /// Throws InvalidInput if it cannot be read, and TooLarge past the limit.
    static DefinitionsFile read(const std::filesystem::path& path);
};

struct DefinitionChange {
    enum class Action { Add, Change, Rename, Remove };
    Action action = Action::Add;
    /// "event", "channel", "route", "workflow", "source", "schedule", "table trigger" or "setting".
    std::string kind;
    std::string name;
    /// For a change, the keys that differ. For a rename, the former name.
    std::string detail;
    /// The entry as the file has it. Null where there is none.
    Json before = {};
    Json after = {};

    /// Such as "~ channel billing-hook (timeout)".
    std::string line() const;
};

struct ApplyOptions {
    bool dryRun = false;
    std::string by = {};
    /// Throws Conflict if another revision has been applied since this one.
    std::optional<int> basedOnRevision = {};
    /// For the history and the audit log.
    std::string note = {};
};

struct ApplyReport {
    std::vector<DefinitionChange> changes;
    std::vector<std::string> warnings;
    /// The revision that the changes are measured from. 0 before the first.
    int basedOnRevision = 0;
    /// Whether it undoes what someone else has applied. The warnings say whose and what.
    bool undoesOthers = false;
};

/// Makes the database's definitions those of the file, all or nothing. What the file leaves out is removed;
/// what C++ programs defined stays. A mistake throws InvalidInput that begins "name:line:".
ApplyReport applyDefinitions(const Database& database, const DefinitionsFile& file, const ApplyOptions& options = {});

struct StoredDefinitions {
    int revision = 0;
    /// In the shape of the file: {"events": …, "channels": …, "routes": …}.
    Json document = Json::object();
};

StoredDefinitions currentDefinitions(const Database& database);

/// A definitions file that reads back as `document`.
std::string toYaml(const Json& document);

} // namespace signalbox
