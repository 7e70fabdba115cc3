#include "signalbox/oversight/queries/timeline.h"

#include "signalbox/oversight/queries/audit.h"
#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace signalbox {
namespace {

/// Receivers' replies and operators' notes stay text, also where Markdown takes HTML, links and mentions.
std::string asMarkdownText(std::string_view text) {
    std::string escaped;
    for (const char letter : words::shortened(text, 1000)) {
        if (std::string_view(R"(\`*_[]<>|~&#@$)").find(letter) != std::string_view::npos)
            escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

} // namespace

Status TimelineRow::status() const {
    const Tone tone = level ? toneOf(*level) : Tone::Neutral;
    switch (kind) {
    case Happening::Began:
        return {nameOf(level.value_or(Verdict::Attention)), tone};
    case Happening::Open:
        return {"still_open", tone};
    case Happening::Ended:
        return {"over", Tone::Good};
    case Happening::Apply:
    case Happening::Action:
        return {nameOf(kind), Tone::Info};
    default:
        return {nameOf(kind), tone};
    }
}

std::string TimelineRow::sentence() const {
    const std::string doer = kind == Happening::Engine && !what.starts_with("maintenance") ? "Signalbox" : who;
    return (doer.empty() ? "" : doer + ' ') + what + (note.empty() ? "" : " (" + note + ')');
}

Link TimelineRow::place() const {
    if (auditId)
        return Link::toRow(AuditFilter{.entry = auditId});
    if (!finding)
        return kind == Happening::Worker ? Link(OverviewPlace{}) : Link();
    FindingRow about;
    about.kind = *finding;
    about.subject = subject;
    return about.place();
}

std::string timelineAsMarkdown(const std::string& title, const std::vector<TimelineRow>& rows,
                               const std::function<std::string(Timestamp)>& timeText) {
    std::string open;
    std::string all;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        const std::string text = asMarkdownText(row->sentence());
        if (row->kind == Happening::Open)
            open += fmt::format("- {} (since {})\n", text, timeText(row->at));
        all += fmt::format("- {} **{}**: {}\n", timeText(row->at), words::label(row->status().name), text);
    }
    return fmt::format("# {}\n\n## Still open\n\n{}\n## What happened\n\n{}", asMarkdownText(title),
                       open.empty() ? "Nothing.\n" : open, all.empty() ? "Nothing.\n" : all);
}

} // namespace signalbox
