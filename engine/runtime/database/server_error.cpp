#include "signalbox/database/server_error.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

namespace signalbox {

void throwServerError(const std::string& sqlState, const std::string& message, const std::string& field) {
    if (sqlState == "SB413" || sqlState.starts_with("54"))
        throw TooLarge(message, field);
    if (sqlState == "22P05")
        throw InvalidInput("the JSON contains a NUL character (\\u0000), which PostgreSQL cannot store", field);
    if (sqlState == "SB400" || sqlState.starts_with("22"))
        throw InvalidInput(message, field);
    if (sqlState == "SB404")
        throw NotFound(message);
    if (sqlState == "SB409")
        throw Conflict(message);
    if (sqlState == "42501" || sqlState == "25006")
        throw PermissionDenied(message);
    if (sqlState == "3F000" && message.find("signalbox") != std::string::npos)
        throw SchemaMismatch("this database has no Signalbox schema: run `signalboxctl migrate`");
    // Lost connections, exhausted resources, shutdowns and I/O errors: all may pass.
    if (sqlState.starts_with("08") || sqlState.starts_with("53") || sqlState.starts_with("57P") ||
        sqlState.starts_with("58"))
        throw DatabaseUnavailable("the database cannot work just now: " + message);
    throw DatabaseError(message, sqlState);
}

std::string tidyConnectionError(const std::string& message) {
    std::string line;
    for (const char letter : message) {
        const bool space = letter == '\n' || letter == '\t' || letter == ' ';
        if (!space || (!line.empty() && line.back() != ' '))
            line += space ? ' ' : letter;
    }
    if (line.ends_with(' '))
        line.pop_back();
    return storableText(line);
}

} // namespace signalbox
