#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace signalbox {

/// A new version 7 UUID. Those made by one thread in one millisecond count up.
std::string newUuid();
bool isUuid(std::string_view text);
/// The lower-case form. Throws InvalidInput, with `what` as the name of the thing, if it is no UUID.
std::string canonicalUuid(std::string_view text, std::string_view what);

/// A UUID that cannot be mistaken for the id of another kind of thing.
template <typename Tag>
class Id {
public:
    Id() = default;
    explicit Id(std::string_view text) : m_text(canonicalUuid(text, Tag::name)) {}

    static Id generate() {
        Id id;
        id.m_text = newUuid();
        return id;
    }

    const std::string& text() const { return m_text; }
    bool operator==(const Id&) const = default;
    bool operator<(const Id& other) const { return m_text < other.m_text; }

private:
    std::string m_text;
};

struct EventTag {
    static constexpr std::string_view name = "event id";
};
struct ExecutionTag {
    static constexpr std::string_view name = "execution id";
};
struct ReplayTag {
    static constexpr std::string_view name = "replay id";
};
struct ProblemTag {
    static constexpr std::string_view name = "problem id";
};

using EventId = Id<EventTag>;
using ExecutionId = Id<ExecutionTag>;
using ReplayId = Id<ReplayTag>;
using ProblemId = Id<ProblemTag>;

} // namespace signalbox
