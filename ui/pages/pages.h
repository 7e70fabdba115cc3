#pragma once

#include "ui/pages/page.h"

namespace signalbox::console {

/// The pages that every database has, in the sidebar's order.
QList<PageEntry> pageEntries();

} // namespace signalbox::console
