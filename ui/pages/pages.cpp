#include "ui/pages/pages.h"

#define SIGNALBOX_PAGE(entry)                                                                                          \
    extern PageEntry entry();                                                                                          \
    pages.append(entry());                                                                                             \
    pages.last().heading = std::exchange(heading, {})

/// One that shares the row of the page before it.
#define SIGNALBOX_TAB(entry)                                                                                           \
    SIGNALBOX_PAGE(entry);                                                                                             \
    pages.last().tabOf = pages[pages.size() - 2].rowId()

namespace signalbox::console {

QList<PageEntry> pageEntries() {
    QList<PageEntry> pages;
    QString heading = "Watch";
    SIGNALBOX_PAGE(overviewPage);
    SIGNALBOX_PAGE(channelPage);
    SIGNALBOX_PAGE(workflowPage);
    SIGNALBOX_TAB(schedulesPage);
    SIGNALBOX_PAGE(timelinePage);
    SIGNALBOX_TAB(auditPage);
    heading = "Decide";
    SIGNALBOX_PAGE(problemsPage);
    SIGNALBOX_TAB(quarantinePage);
    SIGNALBOX_PAGE(ambiguousPage);
    SIGNALBOX_PAGE(inboxPage);
    heading = "Look up";
    SIGNALBOX_PAGE(eventsPage);
    SIGNALBOX_TAB(storyPage);
    SIGNALBOX_PAGE(dedupeHitsPage);
    SIGNALBOX_PAGE(deliveriesPage);
    SIGNALBOX_PAGE(executionsPage);
    SIGNALBOX_PAGE(waitingPage);
    heading = "Set up";
    SIGNALBOX_PAGE(definitionsPage);
    SIGNALBOX_TAB(mapPage);
    SIGNALBOX_TAB(editorPage);
    SIGNALBOX_TAB(historyPage);
    SIGNALBOX_PAGE(maintenancePage);
    return pages;
}

} // namespace signalbox::console
