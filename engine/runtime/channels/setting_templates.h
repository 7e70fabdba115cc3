#pragma once

#include "signalbox/channels/channel_kind.h"

#include <functional>

namespace signalbox {

/// Those of a channel's settings that differ from message to message. A secret is never read as a template, and an
/// event's text never as a reference to a secret.
class SettingTemplates {
public:
    /// `stored` has its references still. `secret` gives what stands for each.
    SettingTemplates(const ChannelKind& kind, const Json& stored,
                     const std::function<std::string(std::string_view reference)>& secret);

    bool isEmpty() const { return m_templates.empty(); }
    bool has(std::string_view name) const;

    /// `settings` with these filled in, each value encoded for where it lands. Throws InvalidInput.
    Json filledInto(Json settings, const Message& message) const;

private:
    struct Template {
        std::string name;
        Landing landing;
        Json source;
    };

    std::vector<Template> m_templates;
    /// By the placeholder that has taken the place of each reference.
    Json m_secrets = Json::object();
};

} // namespace signalbox
