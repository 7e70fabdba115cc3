#include "signalbox/oversight/importing/written_numbers.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/text.h"

#include <boost/algorithm/string/replace.hpp>

#include <regex>

namespace signalbox {

std::optional<Json> numberWithMark(std::string_view cell, char decimalMark) {
    constexpr std::size_t longest = 200;
    // Digits come in one run, in threes, or as India groups them.
    static const std::regex form(
        R"(([+-]?)(\d*|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3})(\.\d+)?([eE][+-]?\d+)?)");
    if (cell.size() > longest || cell.find('_') != std::string_view::npos)
        return std::nullopt;
    std::string text(cell);
    for (const char* between : {decimalMark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"})
        boost::replace_all(text, between, "_");
    boost::replace_all(text, ",", ".");
    boost::replace_all(text, "\u2212", "-");
    std::smatch parts;
    if (!std::regex_match(text, parts, form) || parts.length(2) + parts.length(3) == 0)
        return std::nullopt;
    std::string whole = '0' + parts.str(2);
    std::erase(whole, '_');
    whole.erase(0, std::min(whole.find_first_not_of('0'), whole.size() - 1));
    return Json::number((parts.str(1) == "-" ? "-" : "") + whole + parts.str(3) + parts.str(4));
}

std::optional<char> decimalMarkShownBy(std::string_view cell) {
    const bool withPoint = numberWithMark(cell, '.').has_value();
    return withPoint == numberWithMark(cell, ',').has_value() ? std::nullopt : std::optional(withPoint ? '.' : ',');
}

Json writtenNumber(std::string_view cell, std::optional<char> decimalMark) {
    if (cell.find('.') == std::string_view::npos && Json::isNumberText(cell))
        return Json::number(std::string(cell));
    const std::optional<Json> withPoint = numberWithMark(cell, '.');
    const std::optional<Json> withComma = numberWithMark(cell, ',');
    if (withPoint && withComma && *withPoint != *withComma && !decimalMark)
        throw InvalidInput(inQuotes(cell) + " may be " + withPoint->text() + " or " + withComma->text() +
                           ": say whether the decimal mark is a point or a comma");
    if (withPoint && (!withComma || decimalMark != ','))
        return *withPoint;
    if (withComma)
        return *withComma;
    throw InvalidInput(inQuotes(cell) + " is not a number");
}

} // namespace signalbox
