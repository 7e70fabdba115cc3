#pragma once

#include "ui/pages/pages.h"

#include <QListWidget>

namespace signalbox::console {

/// The list of pages, with a badge on those that need attention.
class Sidebar : public QListWidget {
public:
    explicit Sidebar(const QList<PageEntry>& entries);
    /// The first page's counts the findings.
    void showBadges(const Pulse& pulse, const Health& health);

private:
    QList<PageEntry> m_entries;
};

} // namespace signalbox::console
