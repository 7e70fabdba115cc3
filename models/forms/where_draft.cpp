#include "models/forms/where_draft.h"

#include "models/common/wording.h"
#include "signalbox/oversight/queries/where.h"

#include <QRegularExpression>

namespace signalbox::console {
namespace {

bool isQuoted(const QString& text) {
    return text.size() > 2 && text.startsWith('"') && text.endsWith('"') && !where::isMeant(text.toStdString());
}

} // namespace

WhereDraft WhereDraft::of(const QString& typed, const KnownFields& fields) {
    WhereDraft draft;
    const QString trimmed = typed.trimmed();
    const std::string bytes = typed.toStdString();
    const auto mark = [&](Tone tone, const std::string& problem, std::size_t at, std::size_t length) {
        draft.tone = tone;
        draft.problem = asSentence(problem);
        draft.problemAt = toQString(bytes.substr(0, at)).size();
        draft.problemLength = toQString(bytes.substr(at, length)).size();
    };
    if (!where::isMeant(bytes)) {
        if (!trimmed.isEmpty())
            draft.text =
                (isQuoted(trimmed) ? trimmed.mid(1, trimmed.size() - 2).replace("\"\"", "\"") : trimmed).toStdString();
        return draft;
    }
    try {
        for (const where::Condition& condition : where::parse(bytes)) {
            if (draft.problem.isEmpty() && !fields.all().empty() && !fields.has(condition.field))
                mark(Tone::Warning, "no recent event has it" + fields.suggestionFor(condition.field), condition.at,
                     condition.field.size());
        }
        draft.where = trimmed.toStdString();
    } catch (const where::Mistake& mistake) {
        mark(mistake.length == 0 ? Tone::Neutral : Tone::Bad, mistake.what(), mistake.at, mistake.length);
    }
    return draft;
}

QString WhereDraft::typedFor(const std::string& text) {
    const QString plain = toQString(text);
    return where::isMeant(text) || isQuoted(plain) ? '"' + QString(plain).replace('"', "\"\"") + '"' : plain;
}

WhereCompletion WhereCompletion::of(const QString& beforeCursor, const KnownFields& fields) {
    static const QRegularExpression lastWord(R"([^\s(),=<>!]*$)");
    const QRegularExpressionMatch word = lastWord.match(beforeCursor);
    WhereCompletion completion{word.capturedStart(), {}};
    std::vector<std::string> all{"and", "or"};
    try {
        where::parse(beforeCursor.first(completion.from).toStdString());
    } catch (const where::Mistake& mistake) {
        if (mistake.length > 0 || mistake.wanted == where::Part::Other)
            all.clear();
        else if (mistake.wanted == where::Part::Field)
            all = fields.all();
        else if (mistake.wanted == where::Part::Value)
            all = fields.valuesOf(mistake.field());
        else if (fields.has(mistake.field()))
            all = {"=", "!=", ">", ">=", "<", "<=", "in (", "not in (", "starts with", "exists", "not exists"};
        else
            all.clear();
    }
    for (const QString& choice : toQStrings(all)) {
        if (choice.contains(word.captured(), Qt::CaseInsensitive) && choice != word.captured() &&
            completion.choices.size() < 200)
            completion.choices.append(choice);
    }
    std::stable_partition(completion.choices.begin(), completion.choices.end(), [&](const QString& choice) {
        return choice.startsWith(word.captured(), Qt::CaseInsensitive);
    });
    return completion;
}

} // namespace signalbox::console
