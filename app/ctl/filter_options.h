#pragma once

#include "app/ctl/command.h"
#include "signalbox/oversight/queries/list.h"

#include <set>

namespace signalbox::ctl {

/// Throws UsageError, naming `argument`, unless it is a whole number.
std::int64_t numberIn(const std::string& text, const std::string& argument);

/// The filters as they were typed.
struct FilterOptions {
    std::optional<std::string> id;
    std::optional<std::string> name;
    std::optional<std::string> channel;
    std::optional<std::string> task;
    std::optional<std::string> queue;
    std::optional<std::string> source;
    std::optional<std::string> status;
    std::optional<std::string> code;
    std::optional<std::string> step;
    std::optional<std::string> waitsFor;
    std::optional<std::string> revision;
    std::optional<std::string> text;
    std::optional<std::string> where;
    std::optional<std::string> since;
    std::optional<std::string> until;

    /// The help offers those that a filter with these members has, or with none given, all.
    void declare(const Command& command, const std::set<std::string>& members = {});
    template <ListFilter Filter>
    void declareFor(const Command& command) {
        std::set<std::string> members;
        forEachMember<Filter>([&](const std::string& name, auto) { members.insert(name); });
        declare(command, members);
    }
    bool anyGiven() const {
        return id || name || channel || task || queue || source || status || code || step || waitsFor || revision ||
               text || where || since || until;
    }

    /// Throws for a filter that the list does not have, and for a name or value that does not exist: neither may
    /// give an empty result or a wider match. filter_options.cpp instantiates it for each list.
    template <ListFilter Filter>
    Filter resolve(Session& session) const;
    /// `since` and `until`, inside a snapshot.
    std::pair<std::optional<Timestamp>, std::optional<Timestamp>> resolveTimes(Reader& reader) const;
};

} // namespace signalbox::ctl
