#include "models/forms/yaml_completion.h"

#include "models/common/wording.h"
#include "signalbox/events/schema/schema_parts.h"
#include "signalbox/oversight/review/file_schema.h"
#include "signalbox/workflows/check_template.h"

#include <QRegularExpression>

namespace signalbox::console {
namespace {

using Names = std::vector<std::string>;

/// Where the cursor is. The text may be no valid YAML there, so no parser can say.
struct Position {
    /// Keys, and "-" for a list's item.
    Names path;
    /// The key whose value is being typed.
    std::optional<std::string> key;
    QString word;
};

Names enclosingKeys(const QStringList& lines, qsizetype indent) {
    static const QRegularExpression start(R"(^( *)(- +)?(?:["']?([^\s#"'{\[][^"']*?)["']?:(?: |$))?)");
    Names path;
    for (auto line = lines.rbegin(); line != lines.rend() && indent > 0; ++line) {
        const QRegularExpressionMatch parts = start.match(*line);
        if (parts.hasCaptured(3) && parts.capturedLength(1) + parts.capturedLength(2) < indent) {
            path.insert(path.begin(), parts.captured(3).toStdString());
            indent = parts.capturedLength(1) + parts.capturedLength(2);
        }
        // A list may stand level with its key, hence the 1.
        if (parts.hasCaptured(2) && parts.capturedLength(1) + 1 < indent) {
            path.insert(path.begin(), "-");
            indent = parts.capturedLength(1) + 1;
        }
    }
    return path;
}

Position positionAfter(const QString& before) {
    static const QRegularExpression start("^( *)(- +)?");
    QStringList lines = before.split('\n');
    const QString line = lines.takeLast();
    const QRegularExpressionMatch parts = start.match(line);
    Position position{enclosingKeys(lines, parts.capturedLength(1) + (parts.hasCaptured(2) ? 1 : 0)), {}, {}};
    if (parts.hasCaptured(2))
        position.path.emplace_back("-");

    std::vector<std::size_t> opened;
    bool inQuotes = false;
    for (qsizetype at = parts.capturedEnd(); at < line.size(); ++at) {
        const QChar letter = line[at];
        inQuotes = inQuotes != (letter == '"' || letter == '\'');
        if (inQuotes || !QStringView(u":{[]},\"'").contains(letter) || (letter == ':' && line.mid(at + 1, 1) != " ")) {
            position.word += letter == '"' || letter == '\'' ? QString() : QString(letter);
            continue;
        }
        if (letter == '{' || letter == '[') {
            opened.push_back(position.path.size());
            if (position.key)
                position.path.push_back(*position.key);
            if (letter == '[')
                position.path.emplace_back("-");
        } else if ((letter == '}' || letter == ']') && !opened.empty()) {
            position.path.resize(opened.back());
            opened.pop_back();
        } else if (letter == '"' || letter == '\'') {
            continue;
        }
        position.key = letter == ':' ? std::optional(position.word.trimmed().toStdString()) : std::nullopt;
        position.word.clear();
    }
    while (position.word.startsWith(' '))
        position.word.remove(0, 1);
    return position;
}

Names placeholderKeys(const QStringList& path, const Json& entry, const Json& events) {
    if (path.isEmpty()) {
        return entry.find("steps")    ? Names{"event", "execution", "item", "round", "steps"}
               : entry.find("kind")   ? Names{"data", "delivery", "event", "message"}
               : entry.find("digest") ? Names{"count", "event", "events"}
                                      : Names{"event"};
    }
    if (path == QStringList{"event"})
        return eventShape().keys();
    Names ids;
    for (const Json& step : entry["steps"].items())
        ids.push_back(step["id"].text());
    if (path.mid(0, 2) != QStringList{"event", "payload"})
        return path == QStringList{"steps"} ? ids : Names();
    const Json& schema = events[entry["event"].text()]["schema"];
    SchemaParts parts = partsOf(schema);
    for (const QString& key : path.mid(2))
        parts = partsBelow(schema, parts, [&](const Json& part) { return part["properties"].find(key.toStdString()); });
    return propertiesOf(parts);
}

Names valuesAt(Names path, const Json& document, const Json& events) {
    if (path.back() == "-")
        path.pop_back();
    const std::string key = path.empty() ? "" : path.back();
    if ((key == "to" && path.front() == "routes") || key == "deliver" || key == "call")
        return document["channels"].keys();
    if (key == "event" || key == "wait_for" || key == "emit" || key == "cancel_on")
        return events.keys();
    return key == "invoke" ? document["workflows"].keys() : valuesAllowedAt(path);
}

std::string lastEventNamedIn(const QString& before) {
    static const QRegularExpression named(R"(\b(?:event|wait_for): *\[?["']?([^\s,"'\]{}]+))");
    QRegularExpressionMatch last;
    return before.lastIndexOf(named, &last) < 0 ? "" : last.captured(1).toStdString();
}

} // namespace

Completion completionAfter(const QString& before, const Json& document, const Json& events) {
    Position position = positionAfter(before);
    const Json& entry = position.path.size() < 2 ? Json() : document[position.path[0]][position.path[1]];
    Completion completion{position.word, {}};
    Names names;
    if (const qsizetype opening = position.word.lastIndexOf("{{"); opening > position.word.lastIndexOf("}}")) {
        QStringList path = position.word.mid(opening + 2).remove(QRegularExpression("^[ #^/]*")).split('.');
        completion.typed = path.takeLast();
        names = placeholderKeys(path, entry, events);
    } else if (position.key) {
        position.path.push_back(*position.key);
        names = valuesAt(position.path, document, events);
    } else if (!position.path.empty() && position.path.back() == "filter") {
        names = events[lastEventNamedIn(before)]["fields"].keys();
    } else {
        names =
            !position.path.empty() && position.path.back() == "-" ? valuesAt(position.path, document, events) : Names();
        std::ranges::copy(keysAllowedAt(position.path, entry["kind"].text()), std::back_inserter(names));
    }
    for (const QString& name : toQStrings(names)) {
        if (name.startsWith(completion.typed) && name != completion.typed)
            completion.choices.append(name);
    }
    completion.choices.sort();
    completion.choices.removeDuplicates();
    return completion;
}

} // namespace signalbox::console
