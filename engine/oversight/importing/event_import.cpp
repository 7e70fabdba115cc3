#include "signalbox/oversight/importing/event_import.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/path.h"
#include "signalbox/core/text.h"
#include "signalbox/oversight/importing/event_file_reader.h"
#include "signalbox/oversight/importing/import_file.h"
#include "signalbox/oversight/importing/items_at.h"
#include "signalbox/oversight/importing/table_reader.h"
#include "signalbox/tasks/calendar.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace signalbox {
namespace {

constexpr std::size_t importBatchEvents = 1000;
constexpr std::size_t importBatchBytes = std::size_t{1024} * 1024;

struct ImportStopped {};

/// The field may be written as a table's heading is.
const Json* fieldOf(const Json& payload, const std::string& field) {
    const Json* value = payload.find(field);
    value = value ? value : valueAtPath(payload, field);
    for (const auto& [key, other] : payload.members())
        value = !value && foldedName(key) == foldedName(field) ? &other : value;
    return value;
}

std::string textOfField(const Json& payload, const std::string& field, const char* use) {
    const Json* value = fieldOf(payload, field);
    if (value && (value->isString() || value->isNumber()) && !value->text().empty())
        return value->text();
    throw InvalidInput(fmt::format("the {} field {} {}", use, inQuotes(field),
                                   !value ? "is missing"
                                   : value->isString()
                                       ? "is empty"
                                       : "must be a string or a number, not " + std::string(value->typeName())));
}

class Import {
public:
    Import(const Client& client, std::string_view name, const std::filesystem::path& file, const ImportOptions& options)
        : m_client(client), m_name(name), m_options(options), m_file(file, [this] { storeAndReport(); }) {
        m_report.bytesTotal = m_file.size();
    }

    ImportReport run() {
        // A wrong name, role or database is one error, not one for each line.
        if (!m_options.inPlaceOfStoring)
            m_client.emitEvents(m_name.empty() && !m_options.nameField.empty() ? "any" : m_name, {},
                                m_options.metadata);
        try {
            const std::string beginning = m_file.beginning();
            isTable(beginning) && m_options.items.empty() ? readTable(beginning) : readJson();
            store();
            if (m_options.progress)
                m_options.progress(m_report);
        } catch (const ImportStopped&) {
            m_report.stopped = true;
        }
        return m_report;
    }

private:
    void readTable(const std::string& beginning) {
        const auto schemaOf = [this](const std::string& name) {
            return m_client.database().query("select signalbox.event_schema($1)", name).value().json();
        };
        TableReader reader(beginning, [this] { return m_file.read(); },
                           {m_name, m_options.nameField, schemaOf, m_options.separator, m_options.decimalMark,
                            [this](const std::string& remark) { m_report.remarks.push_back(remark); }});
        try {
            while (auto record = reader.next())
                add(std::move(*record));
        } catch (const InvalidInput& mistake) {
            store();
            throw InvalidInput(fmt::format("{}. The import is complete up to line {}, with {} stored", mistake.what(),
                                           m_report.lastLine, m_report.stored));
        }
    }

    void readJson() {
        const TextSource text = [this] { return m_file.read(); };
        EventFileReader reader(m_options.items.empty() ? text : itemsAt(m_options.items, text));
        std::string remark;
        for (bool isFirst = m_options.items.empty(); auto record = reader.next(); isFirst = false) {
            const std::string list = isFirst ? wrappedList(record->payload) : "";
            remark = !list.empty() ? "the file is one object. If the events are those in its list, `--items " + list +
                                         "` may be meant"
                     : isFirst && record->bytes > maxPayloadBytes
                         ? "the file is one object. If the events are in a list inside it, name that with `--items`"
                         : "";
            add(std::move(*record));
        }
        if (!remark.empty())
            m_report.remarks.push_back(remark);
    }

    ImportedEvent eventOf(FileRecord record) const {
        if (!record.problem.empty())
            throw InvalidInput(record.problem);
        ImportedEvent event{record.line, m_name, std::move(record.payload), {}, m_options.metadata};
        if (!m_options.nameField.empty() && (m_name.empty() || fieldOf(event.payload, m_options.nameField)))
            event.name = textOfField(event.payload, m_options.nameField, "name");
        if (!m_options.dedupeField.empty())
            event.dedupeKey = textOfField(event.payload, m_options.dedupeField, "dedupe");
        if (!m_options.timeField.empty())
            event.metadata.set("occurred_at",
                               formatTimestamp(parseInstant(textOfField(event.payload, m_options.timeField, "time"))));
        m_client.checkPayload(event.name, event.payload);
        return event;
    }

    void add(FileRecord record) {
        m_readToLine = record.line;
        m_bytes += record.bytes;
        try {
            m_events.push_back(eventOf(std::move(record)));
        } catch (const InvalidInput& error) {
            m_refusals.push_back({m_readToLine, error.what()});
        }
        if (m_events.size() + m_refusals.size() >= importBatchEvents || m_bytes >= importBatchBytes)
            storeAndReport();
    }

    /// All or none, and in their order. Returns how many were repeats.
    std::int64_t emitAll(std::span<const ImportedEvent> events) const {
        if (m_options.nameField.empty() && m_options.timeField.empty()) {
            std::vector<NewEvent> alike;
            for (const ImportedEvent& event : events)
                alike.push_back({event.payload, event.dedupeKey});
            return std::ranges::count(m_client.emitEvents(m_name, alike, m_options.metadata), true, &Emitted::repeated);
        }
        Json all = Json::array();
        for (const ImportedEvent& event : events)
            all.push({{"id", EventId::generate().text()},
                      {"name", event.name},
                      {"payload", event.payload},
                      {"key", event.dedupeKey ? Json(*event.dedupeKey) : Json()},
                      {"metadata", event.metadata}});
        return m_client.database()
            .query("select count(*) filter (where signalbox.emit_event(name, payload, id, key, metadata) <> id)"
                   " from jsonb_to_recordset($1) e(id uuid, name text, payload jsonb, key text, metadata jsonb)",
                   all)
            .value()
            .integer();
    }

    /// What the database refuses is halved until the culprits stand alone.
    void emitOrRefuse(std::span<const ImportedEvent> events) {
        try {
            const std::int64_t repeats = emitAll(events);
            m_report.repeated += repeats;
            m_report.stored += std::ssize(events) - repeats;
        } catch (const InvalidInput& error) {
            if (events.size() == 1)
                return m_refusals.push_back({events[0].line, error.what()});
            emitOrRefuse(events.first(events.size() / 2));
            emitOrRefuse(events.subspan(events.size() / 2));
        }
    }

    void store() {
        bool goesOn = true;
        try {
            if (m_options.inPlaceOfStoring) {
                goesOn = std::ranges::all_of(m_events, m_options.inPlaceOfStoring);
                m_report.stored += std::ssize(m_events);
            } else if (!m_events.empty()) {
                emitOrRefuse(m_events);
            }
        } catch (const DatabaseUnavailable& error) {
            throw DatabaseUnavailable(fmt::format("{}. The import is complete up to line {}, with {} stored",
                                                  error.what(), m_report.lastLine, m_report.stored));
        }
        std::ranges::stable_sort(m_refusals, {}, &RefusedLine::line);
        for (const RefusedLine& refusal : std::exchange(m_refusals, {})) {
            ++m_report.refused;
            if (m_options.refused)
                m_options.refused(refusal);
        }
        m_events.clear();
        m_bytes = 0;
        m_report.lastLine = m_readToLine;
        m_report.bytesRead = m_file.bytesRead();
        if (!goesOn)
            throw ImportStopped();
    }

    void storeAndReport() {
        store();
        if (m_options.progress && !m_options.progress(m_report))
            throw ImportStopped();
    }

    const Client& m_client;
    std::string m_name;
    const ImportOptions& m_options;
    ImportFile m_file;
    ImportReport m_report;
    std::vector<ImportedEvent> m_events;
    std::vector<RefusedLine> m_refusals;
    std::size_t m_bytes = 0;
    std::int64_t m_readToLine = 0;
};

} // namespace

Json ImportedEvent::asJson() const {
    Json json{{"line", line}, {"name", name}, {"payload", payload}};
    if (dedupeKey)
        json.set("dedupe_key", *dedupeKey);
    if (!metadata.isNull())
        json.set("metadata", metadata);
    return json;
}

ImportReport importEvents(const Client& client, std::string_view name, const std::filesystem::path& file,
                          const ImportOptions& options) {
    return Import(client, name, file, options).run();
}

} // namespace signalbox
