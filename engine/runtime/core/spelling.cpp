#include "signalbox/core/spelling.h"

#include "signalbox/core/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace signalbox {
namespace {

/// Two letters that have changed places count as one edit.
std::size_t editDistance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    for (std::size_t y = 1; y <= left.size(); ++y) {
        const std::vector<std::size_t> twoAbove = std::exchange(above, row);
        row[0] = y;
        for (std::size_t x = 1; x < row.size(); ++x) {
            row[x] = std::min({above[x - 1] + (left[y - 1] == right[x - 1] ? 0 : 1), above[x] + 1, row[x - 1] + 1});
            if (x > 1 && y > 1 && left[y - 1] == right[x - 2] && left[y - 2] == right[x - 1])
                row[x] = std::min(row[x], twoAbove[x - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::optional<std::string> closestName(std::string_view name, const std::vector<std::string>& valid) {
    const std::string wanted = lowerCase(name.substr(0, 200));
    std::size_t toBeat = std::min<std::size_t>(wanted.size() / 3, 2) + 1;
    std::optional<std::string> closest;
    for (const std::string& candidate : valid) {
        const std::string other = lowerCase(candidate);
        if (!closest && wanted.size() >= 3 && other.starts_with(wanted))
            closest = candidate;
        if (std::max(wanted.size(), other.size()) - std::min(wanted.size(), other.size()) >= toBeat)
            continue;
        if (const std::size_t distance = editDistance(wanted, other); distance < toBeat) {
            toBeat = distance;
            closest = candidate;
        }
    }
    return closest;
}

} // namespace signalbox
