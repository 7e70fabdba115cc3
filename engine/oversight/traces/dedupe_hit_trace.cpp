#include "signalbox/oversight/queries/words.h"
#include "signalbox/oversight/traces/traces.h"

namespace signalbox {
namespace {

constexpr std::size_t mostDifferingFields = 50;

/// Null stands for a field that one side lacks.
void addDifferences(const std::string& path, const Json* kept, const Json* repeat, std::vector<Trace::Step>& fields) {
    if (fields.size() > mostDifferingFields || (kept && repeat && *kept == *repeat))
        return;
    const auto below = [&path](const std::string& key) { return path.empty() ? key : path + '.' + key; };
    if (kept && repeat && kept->isObject() && repeat->isObject()) {
        for (const auto& [key, value] : kept->members())
            addDifferences(below(key), &value, repeat->find(key), fields);
        for (const auto& [key, value] : repeat->members()) {
            if (!kept->find(key))
                addDifferences(below(key), nullptr, &value, fields);
        }
    } else if (kept && repeat && kept->isArray() && repeat->isArray()) {
        const auto item = [](const Json* list, std::size_t at) {
            return at < list->items().size() ? &list->items()[at] : nullptr;
        };
        for (std::size_t at = 0; item(kept, at) || item(repeat, at); ++at)
            addDifferences(below(std::to_string(at)), item(kept, at), item(repeat, at), fields);
    } else {
        const auto shown = [](const Json* value) { return value ? words::shortened(value->dump(), 200) : "absent"; };
        fields.push_back({.title = path.empty() ? "The whole payload" : path,
                          .lines = {"Kept: " + shown(kept), "Repeat: " + shown(repeat)}});
    }
}

Trace::Section differencesOf(const JsonText& kept, const JsonText& repeat) {
    Trace::Section section{.heading = "What differs"};
    if (repeat.text.empty()) {
        section.note = "The repeat's payload is not kept: it was over 64 KiB, or came before these were kept.";
        return section;
    }
    const Json before = kept.parsed();
    const Json after = repeat.parsed();
    addDifferences({}, &before, &after, section.steps);
    if (section.steps.size() > mostDifferingFields) {
        section.steps.resize(mostDifferingFields);
        section.note = "These are the first " + words::count(mostDifferingFields, "field") + " that differ.";
    }
    return section;
}

} // namespace

Trace traceOf(const TraceSource& source, const DedupeHitRow& row) {
    using Fact = Trace::Fact;
    const EventFacts event = readRow(source.reader, EventFactsQuery{row.eventId}).value_or(EventFacts());
    Trace trace{row.name, row.comparison()};
    trace.findings.push_back(
        {toneOf(row.comparison()),
         row.payloadDiffers
             ? "This repeat had another payload, and became no event. If it was a new one, its key is too wide."
             : "This repeat had the same payload. Nothing was stored or sent a second time."});

    JsonText repeat;
    if (row.payloadDiffers) {
        const Window itself{.whole = true, .ids = std::vector{std::to_string(row.id)}};
        for (DedupeHitRow& whole : ListQuery<DedupeHitFilter>().read(source.reader, itself).rows)
            repeat = std::move(whole.payload);
        trace.add(differencesOf(event.payload, repeat));
    }
    trace.add({.heading = "Repeat",
               .facts = {Fact::code("Dedupe key", event.dedupeKey),
                         Fact::when("Came", row.hitAt),
                         {"Key kept until", "It is forgotten already", row.rememberedUntil},
                         {"Repeats", words::count(event.repeats)}}});
    trace.add({.heading = "Original",
               .facts = {Fact::id("Event", std::optional(row.eventId)), Fact::when("Emitted", row.firstEmittedAt)}});
    trace.addJson("The payload that was kept", event.payload.text);
    trace.addJson("The repeat's payload", repeat.text);
    return trace;
}

} // namespace signalbox
