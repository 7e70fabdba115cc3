#include "signalbox/oversight/traces/trace.h"

namespace signalbox {

void Trace::add(Section section) {
    std::erase_if(section.facts, [](const Fact& fact) { return fact.value.empty() && !fact.time; });
    for (Step& step : section.steps)
        std::erase(step.lines, "");
    if (!section.facts.empty() || !section.steps.empty() || !section.code.empty() || !section.note.empty())
        sections.push_back(std::move(section));
}

void Trace::addJson(std::string heading, const std::string& json) {
    constexpr std::size_t longestToIndent = std::size_t{64} * 1024;
    if (json != "null")
        add({.heading = std::move(heading), .code = json.size() > longestToIndent ? json : indentedJson(json)});
}

std::string indentedJson(const std::string& text) {
    try {
        return text.empty() ? text : Json::parse(text).dump(2);
    } catch (const InvalidInput&) {
        return text;
    }
}

} // namespace signalbox
