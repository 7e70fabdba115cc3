#include "models/status/search.h"

#include "models/common/wording.h"
#include "signalbox/oversight/queries/row_links.h"
#include "signalbox/oversight/queries/search.h"
#include "signalbox/oversight/queries/where.h"

#include <QRegularExpression>

namespace signalbox::console {
namespace {

constexpr qsizetype mostTerms = 50;
constexpr std::size_t mostShown = 20;
constexpr std::int64_t mostExamined = 30'000;

using Sections = std::vector<Trace::Section>;

Trace::Step stepOf(const EventRow& row) {
    return {row.name,
            row.outcome,
            row.emittedAt,
            {row.about.empty() ? row.payload.text : row.about},
            linkToRow<EventFilter>(row)};
}

Trace::Step stepOf(const EffectRow& row) {
    return {row.subject() + " → " + row.channel, row.status, row.createdAt, {row.about}, linkToRow<EffectFilter>(row)};
}

/// The newest rows that match and are in none of the `earlier` sections. A fact leads to the whole list if there may be
/// more.
template <ListFilter Filter>
Trace::Section sectionOf(Reader& reader, const std::string& heading, const Filter& filter, const Sections& earlier) {
    Trace::Section section{heading};
    const ListQuery<Filter> query{filter};
    Reach reach{.more = true};
    for (std::int64_t examined = 0; reach.more && examined < mostExamined && section.steps.size() < mostShown;
         examined += reach.examined) {
        const auto slice = query.read(reader, {.after = reach.last, .limit = static_cast<int>(mostShown)});
        reach = slice.reach;
        for (const auto& row : slice.rows) {
            const Trace::Step step = stepOf(row);
            if (std::ranges::none_of(
                    earlier, [&](const Trace::Section& each) { return std::ranges::count(each.steps, step) > 0; }))
                section.steps.push_back(step);
        }
    }
    if (reach.more && !section.steps.empty())
        section.facts.push_back({.label = "The newest", .value = "Search them all", .link = filter});
    return section;
}

/// By index.
Trace::Section namedBy(Reader& reader, const std::string& term) {
    Trace::Section section{term};
    for (const SubjectKindRow& kind : readRows(reader, SubjectKindsQuery{term})) {
        if (const Subject subject{kind.kind, term}; kind.isFound)
            section.steps.push_back({.title = "The story of " + subject.text(), .link = subject});
    }
    // A dedupe key that is also what its event is about adds nothing to the story.
    const Link rows = locate(reader, term);
    if (rows && (section.steps.empty() || !rows.as<EventFilter>().value_or(EventFilter()).key))
        section.steps.push_back({.title = "Show it among the " + std::string(rows.list()), .link = rows});
    return section;
}

Sections sectionsOf(Reader& reader, const std::string& term) {
    Sections sections{namedBy(reader, term)};
    if (!sections.front().steps.empty() || term.size() > 1000)
        return sections;
    const std::string value = where::written(term);
    sections.push_back(sectionOf(reader, "Events with exactly " + term, EventFilter{.where = "* = " + value}, {}));
    sections.push_back(sectionOf(reader, "Replies with exactly " + term,
                                 EffectFilter{.text = term, .where = "reply.* = " + value}, {}));
    // Beyond those that are shown, an exact match could not be told from the others.
    if (sections[1].facts.empty())
        sections.push_back(
            sectionOf(reader, "Events with " + term + " in a longer text", EventFilter{.text = term}, sections));
    else
        sections.push_back(
            {.heading = "Events with " + term + " in a longer text",
             .facts = {{.label = "Those too", .value = "Search for the text", .link = EventFilter{.text = term}}}});
    if (std::ranges::all_of(sections, [](const Trace::Section& each) { return each.steps.empty(); }))
        sections.push_back(sectionOf(reader, "Deliveries with " + term, EffectFilter{.text = term}, {}));
    return sections;
}

} // namespace

QStringList searchTermsOf(const QString& typed) {
    const QString text = typed.trimmed();
    if (text.size() > 2 && text.startsWith('"') && text.endsWith('"') && text.count('"') == 2)
        return {text.mid(1, text.size() - 2)};
    if (!text.contains(QRegularExpression(R"([\s,;])")))
        return {text};
    static const QRegularExpression word(R"(\w(?:[\w.:/@-]*\w)?)", QRegularExpression::UseUnicodePropertiesOption);
    QStringList ids;
    for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
        if (std::ranges::any_of(match.captured(), [](QChar letter) { return letter.isDigit(); }))
            ids.append(match.captured());
    }
    // The 3 of "failed 3 times" is no id, if there is a longer one.
    const auto isShort = [](const QString& id) { return id.size() < 4; };
    if (!std::ranges::all_of(ids, isShort))
        ids.removeIf(isShort);
    ids.removeDuplicates();
    return ids.isEmpty() ? QStringList{text} : ids;
}

Trace matchesOf(Reader& reader, const QString& typed) {
    Trace matches{"Matches of " + words::shortened(typed.toStdString(), 80)};
    // The text as it was typed goes first: a key may have spaces or quotes in it.
    QStringList terms = searchTermsOf(typed);
    if (terms != QStringList{typed} && !namedBy(reader, typed.toStdString()).steps.empty())
        terms = {typed};
    if (terms.size() > mostTerms)
        matches.findings.push_back({Tone::Warning, "Only the first 50 ids were looked for."});
    for (const QString& term : terms.mid(0, mostTerms)) {
        const std::size_t before = matches.sections.size();
        std::ranges::for_each(sectionsOf(reader, term.toStdString()),
                              [&](const auto& section) { matches.add(section); });
        if (matches.sections.size() == before)
            matches.add({.heading = term.toStdString(),
                         .facts = {{.label = "No recent row",
                                    .value = "Search older events",
                                    .link = EventFilter{.text = term.toStdString()}}}});
    }
    return matches;
}

Link resolveSearch(Reader& reader, const QString& typed) {
    if (where::isMeant(typed.toStdString()) && !locate(reader, typed.toStdString()))
        return EventFilter{.where = typed.toStdString()};
    const Trace matches = matchesOf(reader, typed);
    const Trace::Section& first = matches.sections.at(0);
    if (matches.sections.size() > 1 || first.steps.size() + first.facts.size() > 1)
        return SearchPlace{typed.toStdString()};
    return first.steps.empty() ? Link::toRow(first.facts[0].link.as<EventFilter>().value()) : first.steps[0].link;
}

} // namespace signalbox::console
