#include "models/forms/payload_draft.h"

#include "models/common/wording.h"
#include "signalbox/core/errors.h"
#include "signalbox/events/payload_schema.h"

#include <QRegularExpression>

namespace signalbox::console {
namespace {

DraftProblem syntaxProblem(const QString& text, const QString& message) {
    static const QRegularExpression place(R"(line (\d+))");
    const int line = std::max(place.match(message).captured(1).toInt(), 1);
    const qsizetype start = line == 1 ? 0 : text.section('\n', 0, line - 2).size() + 1;
    return {asSentence(message.toStdString()), start, text.section('\n', line - 1, line - 1).size()};
}

// Follows the pointer's keys through the text, and marks the last one found up to the end of its line.
DraftProblem schemaProblem(const QString& text, const SchemaProblem& problem) {
    const QString pointer = toQString(problem.field);
    qsizetype start = std::max<qsizetype>(text.indexOf('{'), 0);
    for (QString key : pointer.split('/', Qt::SkipEmptyParts)) {
        const QString quoted = toQString(Json(key.replace("~1", "/").replace("~0", "~").toStdString()).dump());
        const QRegularExpression member(QRegularExpression::escape(quoted) + R"(\s*:)");
        start = std::max(start, text.indexOf(member, start));
    }
    const qsizetype end = text.indexOf('\n', start);
    return {(pointer.isEmpty() ? "" : pointer + ": ") + toQString(problem.message), start,
            (end < 0 ? text.size() : end) - start};
}

} // namespace

Json skeletonOf(const Json& schema) {
    for (const char* fixed : {"const", "default"}) {
        if (const Json* value = schema.find(fixed))
            return *value;
    }
    for (const char* listed : {"enum", "examples"}) {
        if (!schema[listed].items().empty())
            return schema[listed].items().front();
    }
    const Json& types = schema["type"];
    const std::string& type = types.items().empty() ? types.text() : types.items().front().text();
    if (type == "string")
        return "";
    if (type == "number" || type == "integer")
        return schema["minimum"].isNumber() ? schema["minimum"] : Json(0);
    if (type == "boolean")
        return false;
    if (type == "null")
        return {};
    if (type == "array")
        return schema["items"].isObject() ? Json::array({skeletonOf(schema["items"])}) : Json::array();
    Json object = Json::object();
    for (const Json::Member& property : schema["properties"].members())
        object.set(property.key, skeletonOf(property.value));
    return object;
}

QList<DraftProblem> problemsOfDraft(const QString& text, const Json& schema) {
    Json payload;
    try {
        payload = Json::parsePayload(text.toStdString());
    } catch (const InvalidInput& error) {
        return {syntaxProblem(text, error.what())};
    }
    QList<DraftProblem> problems;
    if (!schema.isNull()) {
        for (const SchemaProblem& problem : PayloadSchema(schema).problems(payload))
            problems.append(schemaProblem(text, problem));
    }
    return problems;
}

} // namespace signalbox::console
