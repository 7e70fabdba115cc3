#pragma once

#include "app/database/private_database.h"
#include "signalbox/oversight/actions/operator.h"
#include "signalbox/oversight/queries/reader.h"

namespace signalbox::ctl {

/// The database of one run of a command. It is opened only once the input has been checked.
class Session {
public:
    /// `url` is the value of --database, or empty.
    explicit Session(const std::string& url) : m_url(chosenDatabaseUrl(url)) {}

    bool usesPrivateDatabase() const { return !m_url; }
    /// The chosen database as it is, or the private one, started and migrated.
    const Database& anyDatabase();
    /// Throws SchemaMismatch unless its schema is this program's. Only `migrate` migrates an outside database.
    const Database& database();
    /// Null until the database is opened, and for an outside one.
    PrivateDatabase* privateDatabase() const { return m_private.get(); }

    /// The user who runs the command.
    Operator actor();
    Reader& reader();

    /// What `work` makes of the reader, in one snapshot.
    template <typename Work>
    auto read(const Work& work) {
        using Result = std::invoke_result_t<Work, Reader&>;
        std::unique_ptr<Result> result;
        reader().snapshot([&] { result = std::make_unique<Result>(work(reader())); });
        return Result(std::move(*result));
    }

private:
    std::optional<std::string> m_url;
    std::unique_ptr<PrivateDatabase> m_private;
    std::optional<Database> m_database;
    bool m_schemaChecked = false;
    std::optional<LibpqReader> m_reader;
};

} // namespace signalbox::ctl
