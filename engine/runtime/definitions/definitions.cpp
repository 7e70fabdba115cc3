#include "signalbox/definitions/definitions.h"

#include "signalbox/definitions/revisions.h"

namespace signalbox {

ApplyReport applyDefinitions(const Database& database, const DefinitionsFile& file, const ApplyOptions& options) {
    if (file.bytes.size() > maxDefinitionsBytes)
        throw TooLarge(file.name + " is too large for a definitions file: the limit is 1 MiB");
    return applyFiles(database, {file}, options);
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
