#pragma once

#include "signalbox/oversight/queries/list.h"

#include <QString>

namespace signalbox::console {

/// What to look for in what the user typed. Of several words it is the one that looks like an id, and
/// quotes keep a phrase whole.
QString searchTermOf(const QString& typed);

/// Where the rows for an id, a key or a name are. Any other text is looked for in payloads.
Link resolveSearch(Reader& reader, const QString& typed);

} // namespace signalbox::console
