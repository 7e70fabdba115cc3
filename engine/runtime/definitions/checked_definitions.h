#pragma once

#include "signalbox/definitions/compilation.h"
#include "signalbox/definitions/definitions.h"

namespace signalbox {

using DefinitionsFiles = std::vector<DefinitionsFile>;

/// The files at these paths. A folder gives its *.yaml and *.yml at any depth, by name and without the hidden ones.
/// Scenarios, which are named *.scenario.yaml, are passed over. Throws InvalidInput.
DefinitionsFiles readDefinitionsFiles(const std::vector<std::string>& paths);
std::vector<std::filesystem::path> scenarioFilesIn(const std::vector<std::string>& paths);

/// A mistake or a warning, and where it is.
struct Diagnostic {
    std::string file;
    int line = 1;
    /// In characters, from 1.
    int column = 1;
    bool isWarning = false;
    std::string message;
    /// Such as "route large-payments". Empty outside of one.
    std::string entry;

    /// The message, and the entry in brackets.
    std::string text() const;
};

/// Definitions in one or more files, checked without a database.
class CheckedDefinitions {
public:
    /// `outsideEvents` are those that the files may use without defining them. A mistake is not thrown.
    explicit CheckedDefinitions(DefinitionsFiles files, Json outsideEvents = engineEvents());
    CheckedDefinitions(const CheckedDefinitions&) = delete;
    CheckedDefinitions& operator=(const CheckedDefinitions&) = delete;

    /// The events that the engine defines itself, as {name: {fields}}.
    static Json engineEvents();
    /// Those, and the ones that programs have defined.
    static Json outsideEvents(const Database& database);

    /// By file and line.
    std::vector<Diagnostic> diagnostics() const;
    bool isValid() const { return m_findings.mistakes == 0; }
    /// Throws InvalidInput with a line "name:line: …" for each mistake.
    void requireValid() const;
    std::vector<std::string> warnings() const;
    /// For a mistake that the database has found, at a JSON Pointer into the document.
    void addMistake(std::string_view pointer, const std::string& message);

    /// All files as one.
    const Json& document() const { return m_document; }
    const Compilation& compilation() const { return m_compilation; }
    /// The files' names, for the history.
    std::string origin() const;

private:
    void read(int index);
    void merge(YamlNode& file);
    std::string placeInWords(const YamlPlace& place) const;

    /// With their bytes as UTF-8, once they are read.
    DefinitionsFiles m_files;
    YamlFindings m_findings;
    YamlNode m_root;
    Compilation m_compilation;
    Json m_document;
};

} // namespace signalbox
