#pragma once

#include "signalbox/oversight/traces/trace.h"

#include <QStringList>

namespace signalbox::console {

/// What to look for in what the user typed. Of several words it is those that look like ids, and quotes keep a phrase
/// whole.
QStringList searchTermsOf(const QString& typed);

/// Leads to the matches of a search, where there are several.
struct SearchPlace {
    std::string text = {};

    static constexpr std::string_view list = "search";
};
BOOST_DESCRIBE_STRUCT(SearchPlace, (), (text))

/// What the typed text names, and else the newest rows that have it: the exact matches first, and apart.
Trace matchesOf(Reader& reader, const QString& typed);
/// The one match, or the page that lists them, or a search through older payloads.
Link resolveSearch(Reader& reader, const QString& typed);

} // namespace signalbox::console
