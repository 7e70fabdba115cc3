#include "signalbox/spool/reception.h"

#include "signalbox/core/log.h"
#include "signalbox/core/state_folder.h"
#include "signalbox/core/text.h"
#include "signalbox/database/address.h"
#include "signalbox/database/migrations.h"
#include "signalbox/database/sql_files.h"
#include "signalbox/events/joint_emit.h"

namespace signalbox {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using http::Refusal;
using http::Response;

// GitHub waits 10 s for its answer.
constexpr Duration longestWaitOfARequest = 4s;
constexpr Duration longestWaitForAHeldKey = 1s;

Timestamp wallClock() {
    return std::chrono::floor<Timestamp::duration>(std::chrono::system_clock::now());
}

fs::path spoolRoot(const fs::path& given) {
    if (!given.empty()) {
        makePrivateFolder(given);
        return fs::absolute(given);
    }
    try {
        return stateFolder() / "spool";
    } catch (const Error&) {
        // No folder can be made there, which the log says once there is a source.
        return "/dev/null/spool";
    }
}

std::optional<Json> handshakeOf(const Arrival& arrival, const Json& settings) try {
    constexpr std::size_t largestHandshake = 4096;
    if (arrival.request.body.size() > largestHandshake)
        return std::nullopt;
    return Source(arrival.source, settings).read(arrival.request).handshake;
} catch (const InvalidInput&) {
    return std::nullopt;
}

Response asWanted(Response response, const Arrival& arrival, const Json& settings) {
    const auto wantsEmpty = sourceKindNamed(settings["kind"].text()).wantsEmptyAnswer;
    return wantsEmpty && wantsEmpty(arrival.request) ? Response{200, "text/plain", ""} : std::move(response);
}

/// Passes over a delivery that is to be refused, put in quarantine or split, and a handshake.
void addIfPlain(JointEmit& joint, Reception::Delivery& delivery, const Json& settings, Timestamp now) try {
    if (settings.isNull() || settings.find("split"))
        return;
    const Source source(delivery.arrival.source, settings);
    http::Request request = delivery.arrival.request;
    source.admit(request, now);
    if (const std::optional<AskedEvent> event = source.read(request).onlyEvent(delivery.arrival.id)) {
        joint.add(*event, [&](const Emitted& emitted) {
            delivery.response =
                asWanted(Response::ofEmit(emitted.id.text(), emitted.repeated), delivery.arrival, settings);
        });
    }
} catch (const Refusal&) {
    // It meets this again alone, where it is counted and logged.
} catch (const InvalidInput&) {
    // Likewise.
}

} // namespace

Reception::Sources Reception::Sources::read(const Database& database, std::optional<std::string> only) {
    const Result result = database.query(sqlFile("queries/source_settings.sql"), only);
    if (result[0]["is_migrating"].boolean())
        throw DatabaseUnavailable("the database is being migrated");
    return {result[0]["sources"].json(), result[0]["now"].timestamp(),
            static_cast<int>(result[0]["version"].integer())};
}

void Reception::Sources::requireOwnSchema() const {
    if (schemaVersion != latestSchemaVersion())
        throw SchemaMismatch(fmt::format("the database has schema version {}, and this worker {}", schemaVersion,
                                         latestSchemaVersion()));
}

Reception::Reception(const Database& database, const fs::path& folder, std::int64_t mostBytes)
    : m_forRequests(database.share(9), longestWaitForAHeldKey), m_forSpool(database.share(1), 200ms),
      m_spool(spoolRoot(folder), addressOf(database.url()), mostBytes), m_refusals(m_spool.folder() / "refusals"),
      m_watchdog([this](const std::stop_token& stop) {
          for (; !stop.stop_requested(); std::this_thread::sleep_for(m_stopping ? 5ms : 200ms)) {
              m_forRequests.database().cutOff(longestWaitOfARequest);
              m_forSpool.database().cutOff(m_stopping ? 1s : 30s);
          }
      }) {
    try {
        learnSources();
    } catch (const Error&) {
        // It goes by what the spool remembers.
    }
    m_attendant = std::jthread([this] { attend(); });
}

Reception::~Reception() {
    {
        const std::lock_guard lock(m_mutex);
        m_stopping = true;
    }
    m_wakeUp.notify_all();
}

void Reception::receiveTogether(std::span<Delivery* const> deliveries) try {
    const Json known = m_spool.sources();
    std::map<std::string, Sources> present;
    JointEmit joint(m_forRequests);
    for (Delivery* delivery : deliveries) {
        const std::string& name = delivery->arrival.source;
        if (!known.find(name) || delivery->hasWaited() || m_spool.hasBacklog())
            continue;
        if (!present.contains(name))
            present.emplace(name, Sources::read(m_forRequests.database(), name)).first->second.requireOwnSchema();
        addIfPlain(joint, *delivery, present.at(name).settings[name], present.at(name).now);
    }
    joint.commit();
} catch (const std::exception& error) {
    log::debug("deliveries could not share a commit: {}", error.what());
}

Response Reception::receive(Delivery& delivery) try {
    return accept(delivery.arrival, delivery.hasWaited());
} catch (const Refusal& refusal) {
    // A provider may never try again, and then this is all that is left of its event.
    log::warn("source {} refused a delivery: {}", delivery.arrival.source, refusal.what());
    if (refusal.status() == 503)
        noteRefusal(delivery.arrival.source, refusal.what());
    throw;
}

Response Reception::accept(Arrival& arrival, bool hasWaited) {
    const std::string& source = arrival.source;
    Json settings = m_spool.sources()[source];
    std::optional<Timestamp> databaseTime;
    const bool triesTheDatabase = settings.isNull() || !(hasWaited || m_spool.hasBacklog());
    try {
        if (triesTheDatabase) {
            const Sources present = Sources::read(m_forRequests.database(), source);
            settings = present.settings[source];
            present.requireOwnSchema();
            databaseTime = present.now;
        }
    } catch (const InvalidInput&) {
        throw;
    } catch (const Error&) {
        if (settings.isNull())
            throw;
    }
    if (settings.isNull())
        throw NotFound("there is no source " + inQuotes(source));

    admit(arrival, settings, databaseTime);
    try {
        if (databaseTime)
            return asWanted(storeArrival(m_forRequests, arrival, settings), arrival, settings);
    } catch (const Refusal&) {
        throw;
    } catch (const Error& error) {
        log::debug("source {} spools a delivery: {}", source, error.what());
    }
    return asWanted(keep(arrival, settings, triesTheDatabase), arrival, settings);
}

void Reception::admit(Arrival& arrival, const Json& settings, std::optional<Timestamp> databaseTime) try {
    Source(arrival.source, settings).admit(arrival.request, databaseTime.value_or(wallClock() + m_clockOffset.load()));
} catch (const Refusal& refusal) {
    if (refusal.status() == 401 && databaseTime)
        m_forRequests.database().query("select signalbox.count_for_source('source_refusals', $1)", arrival.source);
    if (refusal.status() == 401 && settings["auth"]["scheme"].text() == "basic")
        throw Refusal(401, refusal.what(), {{"WWW-Authenticate", "Basic realm=\"Signalbox\""}});
    throw;
}

Response Reception::keep(const Arrival& arrival, const Json& settings, bool hasTriedTheDatabase) {
    if (const std::optional<Json> handshake = handshakeOf(arrival, settings))
        return Response::json(*handshake);
    std::string why;
    try {
        m_spool.keep(arrival);
        Response response = Response::json({{"spooled", true}});
        response.status = 202;
        return response;
    } catch (const Error& error) {
        why = error.what();
    }
    try {
        // Out of turn is better than not at all.
        if (!hasTriedTheDatabase) {
            Sources::read(m_forRequests.database(), arrival.source).requireOwnSchema();
            return storeArrival(m_forRequests, arrival, settings);
        }
    } catch (const Error& error) {
        log::debug("{}", error.what());
    }
    // The sender has shown its signature, but the paths of this machine are none of its business.
    log::warn("{}", why);
    throw Refusal(503, "the database is not available, and the spool has no room:" + why.substr(why.rfind(':') + 1));
}

void Reception::noteRefusal(const std::string& source, const std::string& cause) {
    if (m_spool.sources().find(source))
        m_refusals.note(source, cause);
}

void Reception::attend() {
    do {
        try {
            learnSources().requireOwnSchema();
            storeWaiting();
            m_refusals.report(m_forSpool.database());
        } catch (const std::exception& error) {
            if (knowsSources())
                say("deliveries go to the spool in " + m_spool.folder().string() + ": " + error.what());
        }
    } while (rest(m_spool.hasBacklog() ? 200ms : 1s));
}

Reception::Sources Reception::learnSources() {
    Sources sources = Sources::read(m_forSpool.database(), std::nullopt);
    m_clockOffset = sources.now - wallClock();
    // A newer release's settings may mean something else.
    if (sources.schemaVersion > latestSchemaVersion() && knowsSources())
        return sources;
    const bool isCurrent = sources.schemaVersion == latestSchemaVersion();
    const std::string installation =
        isCurrent ? m_forSpool.database().query("select installation from signalbox.lineage").value().text() : "";
    try {
        m_spool.remember(sources.settings, installation);
        if (isCurrent)
            say({});
    } catch (const Error& error) {
        say(std::string("the spool cannot be used, so deliveries will be refused while the database is away. Give it a "
                        "folder with --spool: ") +
            error.what());
    }
    return sources;
}

void Reception::storeWaiting() {
    std::int64_t stored = 0;
    // Again and again, as new deliveries join the line until it is empty.
    for (std::int64_t before = -1; std::exchange(before, stored) != stored;) {
        for (const fs::path& file : m_spool.waiting()) {
            const auto now = std::chrono::steady_clock::now();
            if (m_stopping || (m_retryAt.contains(file) && now < m_retryAt[file]))
                continue;
            try {
                if (const std::optional<Arrival> arrival = Spool::read(file))
                    storeArrival(m_forSpool, *arrival, m_spool.sources()[arrival->source]);
            } catch (const InvalidInput& damage) {
                log::error("{}", damage.what());
                m_refusals.note("the spool", "a file is damaged: see the worker's log");
            } catch (const Error& error) {
                // If the trouble is the database's, this throws, and the order is kept.
                learnSources().requireOwnSchema();
                if (dynamic_cast<const DatabaseUnavailable*>(&error))
                    throw;
                if (m_retryAt.insert_or_assign(file, now + 10s).second)
                    log::warn("{} stays in the spool for now: {}", file.string(), error.what());
                m_spool.putAside(file);
                continue;
            }
            m_spool.remove(file);
            m_retryAt.erase(file);
            ++stored;
        }
        if (stored > before)
            learnSources().requireOwnSchema();
    }
    if (stored > 0)
        log::info("{} deliveries from the spool are stored", stored);
}

void Reception::say(const std::string& trouble) {
    if (std::exchange(m_trouble, trouble) != trouble && !trouble.empty())
        log::warn("{}", trouble);
}

bool Reception::rest(Duration length) {
    std::unique_lock lock(m_mutex);
    return !m_wakeUp.wait_for(lock, length, [this] { return m_stopping.load(); });
}

} // namespace signalbox
