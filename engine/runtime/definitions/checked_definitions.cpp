#include "signalbox/definitions/checked_definitions.h"

#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"
#include "signalbox/database/sql_files.h"
#include "signalbox/definitions/changes.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {
namespace {

int columnInCharacters(std::string_view text, const YamlPlace& place) {
    for (int line = 1; line < place.line; ++line)
        text.remove_prefix(text.find('\n') + 1);
    const auto beginsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    return 1 + static_cast<int>(std::ranges::count_if(text.substr(0, place.column - 1), beginsCharacter));
}

std::vector<std::string> linesOf(const std::vector<Diagnostic>& all, bool areWarnings) {
    std::vector<std::string> lines;
    for (const Diagnostic& each : all) {
        if (each.isWarning == areWarnings)
            lines.push_back(fmt::format("{}:{}: {}", each.file, each.line, each.text()));
    }
    return lines;
}

} // namespace

std::string Diagnostic::text() const {
    return entry.empty() ? message : message + " [" + entry + ']';
}

CheckedDefinitions::CheckedDefinitions(DefinitionsFiles files, Json outsideEvents)
    : m_files(std::move(files)), m_root{Json::object(), {}, {}, {&m_findings}, {}} {
    m_compilation.known.events = std::move(outsideEvents);
    try {
        for (int index = 0; index < std::ssize(m_files); ++index) {
            if (!m_root.attempt([&] { read(index); }))
                m_compilation.known.isIncomplete = true;
        }
        compileDefinitions(m_root, m_compilation);
    } catch (const YamlFindings::Full&) {
        const YamlPlace last{.file = static_cast<int>(m_files.size()) - 1, .line = m_findings.all.back().place.line};
        m_findings.all.push_back({last, fmt::format("the check stops after {} mistakes", YamlFindings::most)});
    }
    m_document = m_root.toJson();
}

Json CheckedDefinitions::engineEvents() {
    const auto filterableBy = [](const char* field) {
        return Json{
            {"fields", Json{{field, Json{{"path", Json::array({field})}, {"types", Json::array({"string"})}}}}}};
    };
    return {{"signalbox.effect.ambiguous", filterableBy("channel")},
            {"signalbox.effect.failed", filterableBy("channel")},
            {"signalbox.channel.paused", filterableBy("channel")},
            {"signalbox.execution.failed", filterableBy("task")}};
}

Json CheckedDefinitions::outsideEvents(const Database& database) {
    return database.query(sqlFile("queries/events_defined_in_code.sql")).value().json();
}

void CheckedDefinitions::read(int index) {
    std::string& text = m_files.at(index).bytes;
    const YamlPlace start{&m_findings, index};
    try {
        text = withUnixLines(decodeText(text));
    } catch (const InvalidInput& error) {
        throw LineError(start, error.what());
    }
    YamlNode file = readYaml(text, start);
    // A file cut to nothing by accident must not remove every route. One among several may be commented out.
    if (file.value.isNull() && (m_files.size() == 1 || text.find('#') == std::string::npos))
        throw LineError(start, "the file is empty; to remove all its definitions, write {} in it");
    if (!file.value.isObject() && !file.value.isNull())
        file.fail("a definitions file is a map with keys such as events, channels and routes");
    merge(file);
}

void CheckedDefinitions::merge(YamlNode& file) {
    std::vector<std::string> keys{"retention"};
    for (const DefinitionSection& section : definitionSections)
        keys.emplace_back(section.key);
    for (YamlNode& section : file.members(keys)) {
        const bool isSetting = section.key == "retention";
        if (!isSetting && !section.attempt([&] { section.members(); })) {
            m_compilation.known.isIncomplete = true;
            continue;
        }
        YamlNode* whole = m_root.find(section.key);
        if (!whole) {
            m_root.children.push_back(std::move(section));
            continue;
        }
        if (isSetting)
            section.complain("retention is set twice: here and at " + placeInWords(whole->place));
        for (YamlNode& entry : section.children) {
            if (const YamlNode* first = whole->find(entry.key))
                entry.complain(fmt::format("{} is defined twice under {}: here and at {}", inQuotes(entry.key),
                                           section.key, placeInWords(first->place)));
            else
                whole->children.push_back(std::move(entry));
        }
    }
}

std::string CheckedDefinitions::placeInWords(const YamlPlace& place) const {
    return m_files.at(place.file).name + ':' + std::to_string(place.line);
}

std::vector<Diagnostic> CheckedDefinitions::diagnostics() const {
    std::vector<YamlFindings::Finding> found = m_findings.all;
    std::ranges::stable_sort(found, {}, [](const YamlFindings::Finding& finding) {
        return std::tuple(!finding.place.findings, finding.place.file, finding.place.line, finding.place.column);
    });
    std::vector<Diagnostic> all;
    for (const auto& [place, message, isWarning, entry] : found) {
        const DefinitionsFile& file = m_files.at(place.file);
        all.push_back({file.name, place.line, columnInCharacters(file.bytes, place), isWarning, message, entry});
    }
    return all;
}

void CheckedDefinitions::requireValid() const {
    if (!isValid())
        throw InvalidInput(joined(linesOf(diagnostics(), false), "\n"));
}

std::vector<std::string> CheckedDefinitions::warnings() const {
    std::vector<std::string> lines = linesOf(diagnostics(), true);
    // One line of a file may make the same mistake twice.
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
}

void CheckedDefinitions::addMistake(std::string_view pointer, const std::string& message) {
    m_root.at(pointer).complain(message);
}

std::string CheckedDefinitions::origin() const {
    std::vector<std::string> names;
    std::ranges::transform(m_files, std::back_inserter(names), &DefinitionsFile::name);
    return storableText(joined(names), 1000);
}

} // namespace signalbox
