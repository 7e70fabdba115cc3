#pragma once

#include "signalbox/spool/refusals.h"
#include "signalbox/spool/spool.h"

#include <condition_variable>
#include <span>
#include <thread>

namespace signalbox {

/// Takes the deliveries of sources: into the database, or while that cannot take them into the spool, from which a
/// thread of its own stores them in order. It works from any thread.
class Reception {
public:
    /// An empty `folder` is the default one. Any other must be usable, or this throws Error.
    Reception(const Database& database, const std::filesystem::path& folder, std::int64_t mostBytes);
    ~Reception();

    /// A request to a source, on its way to a response.
    struct Delivery {
        /// Neither checked yet, nor without its credentials.
        Arrival arrival;
        std::chrono::steady_clock::time_point readAt;
        std::optional<http::Response> response = {};

        /// Then it does not wait for the database too.
        bool hasWaited() const { return std::chrono::steady_clock::now() - readAt > std::chrono::seconds(1); }
    };

    /// Gives a response to those that are one event each and can be stored in one commit. The others are left for
    /// `receive`.
    void receiveTogether(std::span<Delivery* const> deliveries);
    /// Throws Refusal or NotFound.
    http::Response receive(Delivery& delivery);
    /// A request to a source has been answered 503.
    void noteRefusal(const std::string& source, const std::string& cause);
    /// Whether it knows any source, so that it can work without the database.
    bool knowsSources() const { return !m_spool.sources().members().empty(); }

private:
    /// What the database says of its sources.
    struct Sources {
        Json settings;
        Timestamp now;
        int schemaVersion = 0;

        /// Throws DatabaseUnavailable also while a migration runs.
        static Sources read(const Database& database, std::optional<std::string> only);
        void requireOwnSchema() const;
    };

    http::Response accept(Arrival& arrival, bool hasWaited);
    void admit(Arrival& arrival, const Json& settings, std::optional<Timestamp> databaseTime);
    http::Response keep(const Arrival& arrival, const Json& settings, bool hasTriedTheDatabase);

    /// These run on its own thread.
    void attend();
    Sources learnSources();
    void storeWaiting();
    /// Logs a trouble once.
    void say(const std::string& trouble);
    /// Returns false once it is to stop.
    bool rest(Duration length);

    /// Each has its own share of connections, which are cut off when they hang.
    Client m_forRequests;
    Client m_forSpool;
    Spool m_spool;
    Refusals m_refusals;
    /// How far the database's clock is ahead of this machine's.
    std::atomic<Timestamp::duration> m_clockOffset{};
    std::map<std::filesystem::path, std::chrono::steady_clock::time_point> m_retryAt;
    std::string m_trouble;

    std::mutex m_mutex;
    std::condition_variable m_wakeUp;
    std::atomic<bool> m_stopping = false;
    std::jthread m_watchdog;
    std::jthread m_attendant;
};

} // namespace signalbox
