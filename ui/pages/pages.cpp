#include "ui/pages/pages.h"

#define SIGNALBOX_PAGE(entry)                                                                                          \
    extern PageEntry entry();                                                                                          \
    pages.append(entry())

namespace signalbox::console {

QList<PageEntry> pageEntries() {
    QList<PageEntry> pages;
    SIGNALBOX_PAGE(overviewPage);
    SIGNALBOX_PAGE(problemsPage);
    SIGNALBOX_PAGE(channelPage);
    SIGNALBOX_PAGE(eventsPage);
    SIGNALBOX_PAGE(dedupeHitsPage);
    SIGNALBOX_PAGE(deliveriesPage);
    SIGNALBOX_PAGE(ambiguousPage);
    SIGNALBOX_PAGE(workflowPage);
    SIGNALBOX_PAGE(executionsPage);
    SIGNALBOX_PAGE(waitingPage);
    SIGNALBOX_PAGE(schedulesPage);
    SIGNALBOX_PAGE(inboxPage);
    SIGNALBOX_PAGE(quarantinePage);
    SIGNALBOX_PAGE(mapPage);
    SIGNALBOX_PAGE(definitionsPage);
    SIGNALBOX_PAGE(editorPage);
    SIGNALBOX_PAGE(historyPage);
    SIGNALBOX_PAGE(maintenancePage);
    SIGNALBOX_PAGE(timelinePage);
    SIGNALBOX_PAGE(auditPage);
    return pages;
}

} // namespace signalbox::console
