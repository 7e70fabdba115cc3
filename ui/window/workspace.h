#pragma once

#include "ui/window/palette.h"
#include "ui/window/sidebar.h"

class QStackedWidget;

namespace signalbox::console {

/// The sidebar and the pages of one session. A page is made when it is first opened.
class Workspace : public QWidget {
public:
    Workspace(Session& session, QList<PageEntry> pages, QList<Shell::Invitation> invitations);

    void addBelowSidebar(const std::function<QWidget*(const Shell&)>& make);
    void go(const Link& link);
    /// The same for one from outside, which may be damaged.
    void follow(const Link& link);
    /// A later search cancels this one.
    void search(const QString& text);
    void say(const QString& message);
    void focusPage();
    /// Every page at once, and the actions of each as soon as it is made.
    void offerJumps(Palette& palette);

private:
    void addShortcuts();
    Page* pageAt(int row);
    void turnTo(int row);
    void turnToAnother(int step);
    void runAction(int row, QAction* action, int triesLeft);
    void copyLink();
    void goBack();
    void showConnection();

    Shell m_shell;
    QList<PageEntry> m_entries;
    QList<Page*> m_pages;
    /// Each goes back to one place.
    QList<std::function<void()>> m_history;
    QFrame* m_side;
    Sidebar* m_sidebar;
    QStackedWidget* m_stack;
    Banner* m_connection;
    QLabel* m_toast;
    QTimer m_toastTimer;
    Loader m_search;
};

} // namespace signalbox::console
