#include "signalbox/oversight/queries/words.h"

#include "signalbox/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace signalbox::words {
namespace {

std::string describeEntry(const Json& entry) {
    if (!entry.isObject())
        return entry.dump();
    static const std::map<std::string, std::string> signs{
        {"gt", ">"}, {"gte", "≥"}, {"lt", "<"}, {"lte", "≤"}, {"prefix", "starting with"}};
    std::vector<std::string> parts;
    for (const auto& [name, operand] : entry.members()) {
        if (name == "exists")
            parts.emplace_back(operand == Json(true) ? "present" : "absent");
        else
            parts.push_back((signs.contains(name) ? signs.at(name) : name) + ' ' + operand.dump());
    }
    return joined(parts, " and ");
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

} // namespace

std::string label(std::string_view name) {
    return name == "duplicate_suppressed" ? "Suppressed" : capitalised(joined(splitAt(name, '_'), " "));
}

std::string sentence(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \n") + 1);
    if (text.empty())
        return {};
    // A name such as a file's keeps its case.
    const bool beginsWithAWord =
        std::ranges::all_of(text.substr(0, text.find(' ')), [](unsigned char letter) { return std::isalpha(letter); });
    const bool isClosed = text.ends_with("…") || std::string_view(".?!").find(text.back()) != std::string_view::npos;
    return (beginsWithAWord ? capitalised(std::string(text)) : std::string(text)) + (isClosed ? "" : ".");
}

std::string shortened(std::string_view text, std::size_t bytes) {
    std::string line = storableText(text, bytes);
    std::ranges::replace_if(
        line, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    return line;
}

std::string count(std::int64_t number) {
    return (number < 0 ? "-" : "") + fmt::to_string(fmt::group_digits(std::abs(number)));
}

std::string count(std::int64_t number, std::string_view singular, std::string_view plural) {
    const std::string_view noun = number == 1 || plural.empty() ? singular : plural;
    return fmt::format("{} {}{}", count(number), noun, number != 1 && plural.empty() ? "s" : "");
}

std::string span(std::chrono::microseconds duration) {
    const std::int64_t seconds = duration / std::chrono::seconds(1);
    const auto twoUnits = [](std::int64_t total, int perLarge, const char* large, const char* small) {
        const std::string head = std::to_string(total / perLarge) + large;
        return total % perLarge == 0 ? head : head + ' ' + std::to_string(total % perLarge) + small;
    };
    if (seconds < 1)
        return std::to_string(std::max<std::int64_t>(duration / Duration(1), 0)) + " ms";
    if (seconds < 60)
        return std::to_string(seconds) + " s";
    if (seconds < 3600)
        return twoUnits(seconds, 60, " min", " s");
    if (seconds < 86400)
        return twoUnits(seconds / 60, 60, " h", " min");
    return twoUnits(seconds / 3600, 24, " d", " h");
}

std::string wanted(const Json& entries) {
    if (!entries.isArray())
        return describeEntry(entries);
    std::vector<std::string> choices;
    std::ranges::transform(entries.items(), std::back_inserter(choices), describeEntry);
    return joined(choices, " or ");
}

std::string filter(const Json& fields) {
    std::vector<std::string> parts;
    for (const auto& [field, entries] : fields.members())
        parts.push_back(field + ' ' + wanted(entries));
    return joined(parts, ", and ");
}

} // namespace signalbox::words
