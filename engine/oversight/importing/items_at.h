#pragma once

#include "signalbox/oversight/importing/records.h"

namespace signalbox {

/// Of JSON text, only the lists at a path such as "result.items", with all line ends. It throws InvalidInput at the
/// end if there was none.
TextSource itemsAt(const std::string& path, TextSource text);

/// The path of a list of objects that this object seems only to wrap. Empty if it has none.
std::string wrappedList(const Json& object);

} // namespace signalbox
