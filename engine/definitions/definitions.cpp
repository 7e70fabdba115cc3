#include "signalbox/definitions/definitions.h"

#include "signalbox/core/text_decoding.h"
#include "signalbox/database/sql_files.h"
#include "signalbox/definitions/changes.h"
#include "signalbox/definitions/compilation.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

namespace signalbox {
namespace {

std::string atLine(const DefinitionsFile& file, int line, std::string_view message) {
    return fmt::format("{}:{}: {}", file.name, line, message);
}

void requireWithinLimit(const DefinitionsFile& file) {
    if (file.bytes.size() > maxDefinitionsBytes)
        throw TooLarge(file.name + " is too large for a definitions file: the limit is 1 MiB");
}

YamlNode readDocument(const DefinitionsFile& file) {
    requireWithinLimit(file);
    std::string decoded;
    try {
        decoded = decodeText(file.bytes);
    } catch (const InvalidInput& error) {
        throw InvalidInput(file.name + ": " + error.what());
    }
    // yaml-cpp does not take a lone CR for the end of a line.
    std::string text;
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        if (decoded[i] != '\r' || decoded[i + 1] != '\n')
            text += decoded[i] == '\r' ? '\n' : decoded[i];
    }
    return readYaml(text);
}

void store(const Database& database, const DefinitionsFile& file, const Json& document, const Compilation& compilation,
           const ApplyReport& report, const ApplyOptions& options) {
    Json lines = Json::array();
    bool tableTriggersChange = false;
    for (const DefinitionChange& change : report.changes) {
        lines.push(change.line());
        tableTriggersChange = tableTriggersChange || change.kind == "table trigger";
    }

    const auto connection = database.connection();
    Transaction transaction(*connection);
    // This transaction holds up dispatch, so it must not outlast a laptop's lid.
    connection->script("set local idle_in_transaction_session_timeout = '15s'");
    // First, so that dispatch does not stand still while this waits for a busy table.
    if (connection->query("select has_function_privilege('signalbox.apply_table_triggers(jsonb)', 'execute')")
            .value()
            .boolean())
        connection->query("select signalbox.apply_table_triggers($1)", compilation.tableTriggers);
    else if (tableTriggersChange)
        throw PermissionDenied("only the owner of the schema signalbox may change table triggers");
    connection->query("select signalbox.apply_definitions($1, $2, $3, $4, $5, $6)", document, compilation.compiled,
                      options.basedOnRevision.value_or(report.basedOnRevision), lines, file.name, options.by);
    if (!options.dryRun)
        transaction.commit();
}

} // namespace

DefinitionsFile DefinitionsFile::read(const std::filesystem::path& path) {
    DefinitionsFile file{path.string(), std::string(maxDefinitionsBytes + 1, '\0')};
    std::ifstream stream(path, std::ios::binary);
    stream.read(file.bytes.data(), static_cast<std::streamsize>(file.bytes.size()));
    if (!stream.is_open() || stream.bad())
        throw InvalidInput("cannot read " + file.name + ": " + std::strerror(errno));
    file.bytes.resize(static_cast<std::size_t>(stream.gcount()));
    requireWithinLimit(file);
    return file;
}

ApplyReport applyDefinitions(const Database& database, const DefinitionsFile& file, const ApplyOptions& options) {
    try {
        YamlNode root = readDocument(file);
        const Compilation compilation =
            compileDefinitions(root, database.query(sqlFile("queries/events_defined_in_code.sql")).value().json());
        const Json document = root.toJson();
        const StoredDefinitions current = currentDefinitions(database);

        ApplyReport report{changesBetween(current.document, document), {}, current.revision};
        for (const LineError& warning : compilation.warnings)
            report.warnings.push_back(atLine(file, warning.line(), warning.what()));
        try {
            store(database, file, document, compilation, report, options);
        } catch (const InvalidInput& error) {
            throw LineError(root.lineAt(error.field()), error.what());
        }
        return report;
    } catch (const LineError& error) {
        throw InvalidInput(atLine(file, error.line(), error.what()));
    }
}

std::string toYaml(const Json& document) {
    return writeYaml(document);
}

StoredDefinitions currentDefinitions(const Database& database) {
    const Result latest =
        database.query("select revision, document from signalbox.definition_revisions order by revision desc limit 1");
    if (latest.empty())
        return {};
    return {static_cast<int>(latest[0]["revision"].integer()), latest[0]["document"].json()};
}

} // namespace signalbox
