#pragma once

#include "signalbox/database/database.h"

#include <filesystem>
#include <mutex>

namespace signalbox {

/// Counts the deliveries that were answered 503, until the database can be told. The count lives in a file whose room
/// is taken beforehand, so it outlasts a full disk and a restart. It works from any thread.
class Refusals {
public:
    explicit Refusals(std::filesystem::path file) : m_file(std::move(file)) {}

    void note(const std::string& source, const std::string& cause);
    /// Makes problems of them. Throws what the database does, and then keeps them.
    void report(const Database& database);

private:
    /// Each is {source, cause, count, first_at, last_at}.
    using Entries = std::vector<Json>;
    void change(const std::function<void(Entries&)>& edit);

    std::filesystem::path m_file;
    std::mutex m_mutex;
    /// Those that the file could not take.
    Entries m_unsaved;
};

} // namespace signalbox
