#include "signalbox/spool/spool.h"

#include "signalbox/core/hashes.h"
#include "signalbox/core/state_folder.h"

#include <fmt/format.h>

namespace signalbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* knownFile = "database.json";
constexpr const char* deliveryEnding = ".delivery";

/// In whole blocks, so that the limit also bounds the number of files.
std::int64_t roomFor(std::uintmax_t bytes) {
    constexpr std::int64_t block = 4096;
    return (static_cast<std::int64_t>(bytes) / block + 1) * block;
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code noSuchFolder;
    return {fs::directory_iterator(folder, noSuchFolder), fs::directory_iterator()};
}

Json knownIn(const fs::path& folder) try {
    return Json::parse(contentOf(folder / knownFile));
} catch (const InvalidInput&) {
    return {};
}

/// What a killed process was writing, and so never acknowledged.
void removeIfAbandoned(const fs::path& draft) {
    std::error_code gone;
    if (fs::last_write_time(draft, gone) < fs::file_time_type::clock::now() - std::chrono::minutes(10))
        fs::remove(draft, gone);
}

} // namespace

Spool::Spool(fs::path root, const std::string& address, std::int64_t mostBytes)
    : m_folder(std::move(root) / toHex(sha256(address)).substr(0, 16)), m_mostBytes(mostBytes),
      m_known(knownIn(m_folder)) {
    waiting();
}

Json Spool::sources() const {
    const std::lock_guard lock(m_mutex);
    return m_known["sources"];
}

void Spool::remember(const Json& sources, const std::string& installation) {
    const Json known{{"installation", installation}, {"sources", sources}};
    {
        const std::lock_guard lock(m_mutex);
        if (m_known.isNull() && sources.members().empty())
            return;
        m_known = known;
    }
    if (knownIn(m_folder) != known) {
        makePrivateFolder(m_folder);
        writeDurably(m_folder / knownFile, {known.dump(2)});
    }
    if (!installation.empty())
        takeOverFromOtherAddresses(installation);
}

void Spool::takeOverFromOtherAddresses(const std::string& installation) const {
    for (const fs::path& other : entriesOf(m_folder.parent_path())) {
        if (other == m_folder || knownIn(other)["installation"].text() != installation)
            continue;
        for (const fs::path& file : entriesOf(other)) {
            std::error_code takenByAnother;
            if (file.extension() == deliveryEnding)
                fs::rename(file, m_folder / file.filename(), takenByAnother);
        }
    }
}

void Spool::keep(const Arrival& delivery) {
    Json headers = Json::object();
    for (const auto& [name, value] : delivery.request.headers)
        headers.append(name, value);
    const std::string head = Json{{"format", 1},
                                  {"source", delivery.source},
                                  {"id", delivery.id.text()},
                                  {"received_at", formatTimestamp(delivery.receivedAt)},
                                  {"headers", headers},
                                  {"bytes", delivery.request.body.size()}}
                                 .dump();
    const std::int64_t room = roomFor(head.size() + 1 + delivery.request.body.size());

    std::unique_lock lock(m_mutex);
    if (m_bytes + room > m_mostBytes)
        throw Error(fmt::format("the spool is full: its limit is {} MiB", m_mostBytes >> 20));
    m_bytes += room;
    // By the clock, so that processes agree on the order, but never backwards.
    m_lastNumber = std::max<std::int64_t>(m_lastNumber + 1, delivery.receivedAt.time_since_epoch().count());
    const fs::path file = m_folder / fmt::format("{:019}-{}{}", m_lastNumber, delivery.id.text(), deliveryEnding);
    lock.unlock();
    try {
        makePrivateFolder(m_folder);
        writeDurably(file, {head, "\n", delivery.request.body});
    } catch (const Error&) {
        lock.lock();
        m_bytes -= room;
        throw;
    }
    lock.lock();
    if (!m_files.emplace(file, room).second)
        m_bytes -= room;
}

std::vector<fs::path> Spool::waiting() {
    const std::vector<fs::path> entries = entriesOf(m_folder);
    const std::lock_guard lock(m_mutex);
    for (const fs::path& file : entries) {
        if (file.extension() == ".part")
            removeIfAbandoned(file);
        if (file.extension() != deliveryEnding || m_files.contains(file))
            continue;
        std::error_code gone;
        const std::uintmax_t bytes = fs::file_size(file, gone);
        m_bytes += m_files[file] = roomFor(gone ? 0 : bytes);
        m_lastNumber = std::max<std::int64_t>(m_lastNumber, std::atoll(file.filename().c_str()));
    }
    std::vector<fs::path> files;
    files.reserve(m_files.size());
    for (const auto& entry : m_files)
        files.push_back(entry.first);
    return files;
}

bool Spool::hasBacklog() const {
    const std::lock_guard lock(m_mutex);
    return m_files.size() > m_aside.size();
}

std::optional<Arrival> Spool::read(const fs::path& file) try {
    const std::string content = contentOf(file);
    if (!fs::exists(file))
        return std::nullopt;
    // As when the process is out of descriptors. The file itself may be sound.
    if (content.size() != fs::file_size(file))
        throw Error("cannot read " + file.string());
    const std::size_t headEnd = std::min(content.find('\n'), content.size());
    const Json head = Json::parse(std::string_view(content).substr(0, headEnd));
    if (head.at("bytes").asInt() != std::ssize(content) - static_cast<std::int64_t>(headEnd) - 1)
        throw InvalidInput("its body is not whole");
    Arrival delivery{head.at("source").text(),
                     {},
                     EventId(head.at("id").text()),
                     parseTimestamp(head.at("received_at").text()),
                     true};
    for (const auto& [name, value] : head["headers"].members())
        delivery.request.headers.emplace(name, value.text());
    delivery.request.body = content.substr(headEnd + 1);
    return delivery;
} catch (const InvalidInput& error) {
    const fs::path damaged = fs::path(file).replace_extension(".damaged");
    fs::rename(file, damaged);
    throw InvalidInput(damaged.string() + " cannot be read: " + error.what());
}

void Spool::remove(const fs::path& file) {
    fs::remove(file);
    const std::lock_guard lock(m_mutex);
    m_aside.erase(file);
    if (const auto entry = m_files.extract(file))
        m_bytes -= entry.mapped();
}

void Spool::putAside(const fs::path& file) {
    const std::lock_guard lock(m_mutex);
    m_aside.insert(file);
}

} // namespace signalbox
