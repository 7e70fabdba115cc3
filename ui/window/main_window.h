#pragma once

#include "models/session/fleet.h"
#include "signalbox/oversight/queries/shared_link.h"
#include "ui/pages/page.h"

#include <QMainWindow>

class QStackedWidget;

namespace signalbox::console {

class StartScreen;
class TopBar;
class Workspace;

/// A database that the program brings along.
struct BuiltInDatabase {
    Profile profile;
    /// Its own, after those that every database has.
    QList<PageEntry> pages = {};
    /// A button's text, under which a database that is still empty offers this one.
    QString invitation = {};
    /// Makes what it has below the sidebar.
    std::function<QWidget*(const Shell&)> panel = {};
};

/// One of the console's windows. It has one database open at a time.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow(Fleet& fleet, QList<BuiltInDatabase> builtIn);
    ~MainWindow() override;

    /// Returns at once.
    void open(const Profile& profile);
    /// The same, unless that would stop an engine: then the user is asked.
    void switchTo(const Profile& profile);
    /// As soon as the database is live.
    void go(const Link& link);
    /// The same for a colleague's link, if it is about this database.
    void follow(const SharedLink& link);
    void say(const QString& message);
    const Profile& profile() const { return m_profile; }
    /// Null until the database has been opened.
    Session* session() const { return m_session.get(); }

Q_SIGNALS:
    void windowWanted(const Profile& profile);
    void listWanted();
    void linkIsElsewhere(const SharedLink& link);
    void closed();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void fillDatabaseMenu(QMenu& menu);
    void editProfile(const Profile& profile);
    /// Runs `go` at once, unless that would stop an engine: then the user is asked.
    void leaveFor(const std::function<void()>& go);
    void search(const QString& text);
    void closeSession();
    void startSession(const OpenedDatabase& database);
    void showState();
    void showHealth();
    void makeWorkspace();
    void takePassword(const QString& password, bool remember);
    void savePasswordOnceLive();
    void migrateSchema();

    Fleet& m_fleet;
    QList<BuiltInDatabase> m_builtIn;
    Link m_firstPlace;
    std::optional<SharedLink> m_firstLink;
    Profile m_profile;
    bool m_savesPassword = false;
    std::unique_ptr<Session> m_session;
    /// Ends the keychain's answer to an `open` that has been overtaken.
    std::unique_ptr<QObject> m_opening;
    Job m_job;
    TopBar* m_topBar;
    StartScreen* m_start;
    QStackedWidget* m_stack;
    Workspace* m_workspace = nullptr;
};

} // namespace signalbox::console
