#include "app/ctl/output.h"

#include "signalbox/core/text.h"
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cctype>
#include <iostream>

namespace signalbox::ctl {
namespace {

constexpr std::size_t longestCell = 72;

/// How many columns of a terminal it takes.
std::size_t widthOf(std::string_view text) {
    std::size_t width = 0;
    for (std::int32_t offset = 0; offset < std::ssize(text);) {
        UChar32 letter = 0;
        U8_NEXT_OR_FFFD(text.data(), offset, std::ssize(text), letter);
        const int kind = u_getIntPropertyValue(letter, UCHAR_EAST_ASIAN_WIDTH);
        if ((U_GET_GC_MASK(letter) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) == 0)
            width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
    return width;
}

std::string cellText(const Json::Member& cell) {
    return cell.value.isNull() ? "-" : printable(cellOf(cell.key, cell.value).text());
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = utf8CharacterLength(text);
        const auto first = static_cast<unsigned char>(text[0]);
        const bool control = length == 0 || first < 0x20 || first == 0x7F ||
                             (first == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0);
        result += !control ? text.substr(0, length) : first == '\n' || first == '\t' ? " " : "\uFFFD";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string shellWord(const std::string& text) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("-_.,:/").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return std::ranges::all_of(text, isPlain) ? text : '\'' + joined(splitAt(text, '\''), R"('\'')") + '\'';
}

void printResult(std::string_view line) {
    std::cout << line << '\n';
}

void printEither(bool asJson, const Json& json, const std::string& inWords) {
    printResult(asJson ? json.dump() : printable(inWords));
}

void printNotice(std::string_view line) {
    std::cerr << std::string(line) + '\n';
}

void printArrayItem(const Json& item, bool isFirst) {
    std::cout << (isFirst ? "[\n  " : ",\n  ") << joined(splitAt(item.dump(2), '\n'), "\n  ");
}

std::string countsInWords(const Json& counts) {
    std::vector<std::string> parts;
    for (const Json::Member& count : counts.members())
        parts.push_back(count.value.text() + ' ' + joined(splitAt(count.key, '_'), " "));
    return joined(parts);
}

Json cellOf(std::string_view column, const Json& value) {
    if (value.isNull() || value.isNumber() || column == "effect_key")
        return value;
    return storableText(value.isString() ? value.text() : value.dump(), longestCell);
}

void printTable(const Json& rows) {
    if (rows.items().empty())
        return;
    const Json& first = rows.items().front();
    std::vector<std::vector<std::string>> lines{first.keys()};
    for (const Json& row : rows.items()) {
        lines.emplace_back();
        for (const Json::Member& cell : row.members())
            lines.back().push_back(cellText(cell));
    }
    std::vector<std::size_t> widths(first.members().size());
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < widths.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(line[column]));
    }
    for (const auto& line : lines) {
        std::string text;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string padding(widths[column] - widthOf(line[column]), ' ');
            text += (first.members()[column].value.isNumber() ? padding + line[column] : line[column] + padding) + "  ";
        }
        printResult(text.substr(0, text.find_last_not_of(' ') + 1));
    }
}

} // namespace signalbox::ctl
