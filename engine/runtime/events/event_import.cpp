#include "signalbox/events/event_import.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/events/event_file_reader.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace signalbox {
namespace {

constexpr std::size_t importBatchEvents = 1000;
constexpr std::size_t importBatchBytes = std::size_t{1024} * 1024;

struct ImportStopped {};

std::string dedupeKeyOf(const Json& payload, const std::string& field) {
    const Json* value = payload.find(field);
    value = value ? value : valueAtPath(payload, field);
    if (!value)
        throw InvalidInput("the dedupe field " + inQuotes(field) + " is missing");
    if (!value->isString() && !value->isNumber())
        throw InvalidInput(fmt::format("the dedupe field {} must be a string or a number, not {}", inQuotes(field),
                                       value->typeName()));
    if (value->text().empty())
        throw InvalidInput("the dedupe field " + inQuotes(field) + " is empty");
    return value->text();
}

class Import {
public:
    Import(const Client& client, std::string_view name, const std::filesystem::path& file, const ImportOptions& options)
        : m_client(client), m_name(name), m_file(file), m_options(options),
          m_descriptor(file == "-" ? dup(STDIN_FILENO) : open(file.c_str(), O_RDONLY | O_CLOEXEC)) {
        struct stat status {};
        if (m_descriptor < 0 || fstat(m_descriptor, &status) != 0)
            throwUnreadable();
        m_report.bytesTotal = S_ISREG(status.st_mode) ? status.st_size : 0;
    }
    ~Import() { close(m_descriptor); }
    Import(const Import&) = delete;
    Import& operator=(const Import&) = delete;

    ImportReport run() {
        // A wrong name, role or database is one error, not one for each line.
        m_client.emitEvents(m_name, {}, m_options.metadata);
        try {
            EventFileReader reader([this] { return readSome(); });
            while (auto record = reader.next())
                add(std::move(*record));
            store();
            if (m_options.progress)
                m_options.progress(m_report);
        } catch (const ImportStopped&) {
            m_report.stopped = true;
        }
        return m_report;
    }

private:
    [[noreturn]] void throwUnreadable() const {
        throw InvalidInput("cannot read " + m_file.string() + ": " + std::strerror(errno));
    }

    std::string readSome() {
        // What a slow pipe has sent so far should not wait for a full batch.
        for (pollfd input{m_descriptor, POLLIN, 0}; poll(&input, 1, 200) <= 0;)
            storeAndReport();
        std::string bytes(std::size_t{64} * 1024, '\0');
        const ssize_t count = read(m_descriptor, bytes.data(), bytes.size());
        if (count < 0)
            throwUnreadable();
        m_report.bytesRead += count;
        bytes.resize(count);
        if (std::chrono::steady_clock::now() - m_reportedAt > std::chrono::seconds(1))
            storeAndReport();
        return bytes;
    }

    void add(FileRecord record) {
        m_readToLine = record.line;
        try {
            if (!record.problem.empty())
                throw InvalidInput(record.problem);
            NewEvent event{std::move(record.payload)};
            if (!m_options.dedupeField.empty())
                event.dedupeKey = dedupeKeyOf(event.payload, m_options.dedupeField);
            m_events.push_back(std::move(event));
            m_lines.push_back(record.line);
            m_bytes += record.bytes;
        } catch (const InvalidInput& error) {
            m_refusals.push_back({record.line, error.what()});
        }
        if (m_events.size() + m_refusals.size() >= importBatchEvents || m_bytes >= importBatchBytes)
            storeAndReport();
    }

    void count(const Emitted& emitted) { ++(emitted.repeated ? m_report.repeated : m_report.stored); }

    /// A batch is all or none, so after a refusal the culprits are sought: first by schema, then one by one.
    void emitBatch(bool schemaIsChecked) {
        try {
            for (const Emitted& emitted : m_client.emitEvents(m_name, m_events, m_options.metadata))
                count(emitted);
            return;
        } catch (const InvalidInput&) {
        }
        std::vector<NewEvent> events;
        std::vector<std::int64_t> lines;
        for (std::size_t index = 0; index < m_events.size(); ++index) {
            try {
                NewEvent& event = m_events[index];
                if (schemaIsChecked) {
                    count(m_client.emitEvent(m_name, event.payload, {event.dedupeKey, m_options.metadata}));
                } else {
                    m_client.checkPayload(m_name, event.payload);
                    events.push_back(std::move(event));
                    lines.push_back(m_lines[index]);
                }
            } catch (const InvalidInput& error) {
                m_refusals.push_back({m_lines[index], error.what()});
            }
        }
        m_events = std::move(events);
        m_lines = std::move(lines);
        if (!m_events.empty())
            emitBatch(true);
    }

    void store() {
        try {
            if (!m_events.empty())
                emitBatch(false);
        } catch (const DatabaseUnavailable& error) {
            throw DatabaseUnavailable(fmt::format("{}. The import is complete up to line {}, with {} stored",
                                                  error.what(), m_report.lastLine, m_report.stored));
        }
        std::stable_sort(m_refusals.begin(), m_refusals.end(),
                         [](const RefusedLine& one, const RefusedLine& other) { return one.line < other.line; });
        for (const RefusedLine& refusal : m_refusals) {
            ++m_report.refused;
            if (m_options.refused)
                m_options.refused(refusal);
        }
        m_events.clear();
        m_lines.clear();
        m_refusals.clear();
        m_bytes = 0;
        m_report.lastLine = m_readToLine;
    }

    void storeAndReport() {
        store();
        m_reportedAt = std::chrono::steady_clock::now();
        if (m_options.progress && !m_options.progress(m_report))
            throw ImportStopped();
    }

    const Client& m_client;
    std::string_view m_name;
    const std::filesystem::path& m_file;
    const ImportOptions& m_options;
    int m_descriptor;
    ImportReport m_report;
    std::chrono::steady_clock::time_point m_reportedAt = std::chrono::steady_clock::now();

    std::vector<NewEvent> m_events;
    std::vector<std::int64_t> m_lines;
    std::vector<RefusedLine> m_refusals;
    std::size_t m_bytes = 0;
    std::int64_t m_readToLine = 0;
};

} // namespace

ImportReport importEvents(const Client& client, std::string_view name, const std::filesystem::path& file,
                          const ImportOptions& options) {
    return Import(client, name, file, options).run();
}

} // namespace signalbox
