#pragma once

#include "signalbox/channels/setting_templates.h"
#include "signalbox/definitions/checked_definitions.h"

#include <map>

namespace signalbox {

/// The routes and triggers of today and of new definitions, as a backtest compares them.
class Listeners {
public:
    /// One route to one channel, or one workflow's trigger.
    struct Way {
        bool isProposed = false;
        bool toChannel = false;
        /// Under its proposed name.
        std::string target;
        std::optional<std::string> message = {};
        /// Of several routes to one channel, the least sends.
        std::pair<bool, std::string> precedence = {};
        /// Today has no such way, or has it with other templates.
        bool isNew = false;
    };

    Listeners(const Database& database, const CheckedDefinitions& proposed);

    /// The arguments of signalbox.try_listeners. Its numbers count from 1.
    const std::vector<std::string>& patterns() const { return m_patterns; }
    const std::vector<std::string>& predicates() const { return m_predicates; }
    /// Those that only one side has, or that have a new way.
    std::vector<int> telling() const;

    const std::vector<std::vector<Way>>& waysByNumber() const { return m_ways; }
    /// Throws InvalidInput if what a proposed way sends or starts cannot be filled in from the event.
    void fill(const Way& way, const Message& message) const;

private:
    struct Channel {
        const ChannelKind& kind;
        Json settings;
        SettingTemplates templates;
    };

    std::vector<Way>& waysOf(const std::string& pattern, const std::string& predicate);
    void addPresent(const Database& database, const Json& compiled);
    void addProposed(const Database& database, const CheckedDefinitions& proposed, const Json& listener,
                     const Way& way);

    std::vector<std::string> m_patterns;
    std::vector<std::string> m_predicates;
    std::vector<std::vector<Way>> m_ways;
    std::map<std::string, Channel> m_channels;
    /// By workflow: templates for all that its steps take from the event whatever happens.
    std::map<std::string, Json> m_needs;
};

} // namespace signalbox
