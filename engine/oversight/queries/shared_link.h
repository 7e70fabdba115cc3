#pragma once

#include "signalbox/oversight/queries/list.h"

namespace signalbox {

/// A link for a colleague: signalbox://INSTALLATION/events?name=order.placed. It names its database by an id, and so
/// says nothing about how to reach it.
struct SharedLink {
    std::string installation;
    Link place;

    static bool isMeant(std::string_view text) { return text.starts_with("signalbox:"); }
    /// Throws InvalidInput.
    static SharedLink parse(std::string_view url);
    std::string url() const;
};

} // namespace signalbox
