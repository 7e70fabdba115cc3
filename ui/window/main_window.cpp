#include "ui/window/main_window.h"

#include "models/session/keychain.h"
#include "signalbox/database/migrations.h"
#include "ui/dialogs/leave_dialog.h"
#include "ui/dialogs/profile_dialog.h"
#include "ui/window/start_screen.h"
#include "ui/window/top_bar.h"
#include "ui/window/workspace.h"

#include <QMenu>
#include <QSettings>
#include <QShortcut>
#include <QStackedWidget>

namespace signalbox::console {

MainWindow::MainWindow(Fleet& fleet, QList<BuiltInDatabase> builtIn)
    : m_fleet(fleet), m_builtIn(std::move(builtIn)), m_start(new StartScreen), m_stack(new QStackedWidget) {
    auto* databases = new QMenu(this);
    m_topBar = new TopBar(databases);
    setCentralWidget(new QWidget);
    QBoxLayout* column = makeColumn(centralWidget(), 0, 0);
    column->addWidget(m_topBar);
    column->addWidget(m_stack, 1);
    m_stack->addWidget(m_start);
    setWindowIcon(theme::icon("signalbox"));
    resize(1280, 720);
    restoreGeometry(QSettings().value("geometry").toByteArray());

    connect(databases, &QMenu::aboutToShow, this, [this, databases] { fillDatabaseMenu(*databases); });
    connect(m_topBar, &TopBar::searched, this, &MainWindow::search);
    connect(&m_topBar->jumps(), &Palette::wanted, this, [this] { m_workspace->offerJumps(m_topBar->jumps()); });
    connect(m_topBar, &TopBar::pauseToggled, this, [this] { m_session->setPaused(!m_session->isPaused()); });
    connect(m_topBar, &TopBar::verdictOpened, this, [this] {
        if (m_workspace)
            go(m_session->health().place());
    });
    connect(new QShortcut(QKeySequence("Ctrl+Shift+O"), this), &QShortcut::activated, this, &MainWindow::listWanted);
    connect(m_start, &StartScreen::retryAsked, this, [this] { open(m_profile); });
    connect(m_start, &StartScreen::passwordGiven, this, &MainWindow::takePassword);
    connect(m_start, &StartScreen::migrationAsked, this, &MainWindow::migrateSchema);
    connect(&m_job, &Job::failed, m_start, &StartScreen::showFailure);
}

MainWindow::~MainWindow() {
    // The pages refer to the session.
    delete m_workspace;
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    QSettings().setValue("geometry", saveGeometry());
    Q_EMIT closed();
}

void MainWindow::fillDatabaseMenu(QMenu& menu) {
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>());
    const QList<Profile> saved = savedProfiles();
    QList<Profile> builtIn;
    std::ranges::transform(m_builtIn, std::back_inserter(builtIn), &BuiltInDatabase::profile);
    auto* apart = new QMenu("Open in a new window", &menu);
    for (const Profile& profile : builtIn + saved) {
        const std::optional<Health> health = m_fleet.healthOf(profile.name);
        const QString text = buttonText(profile.name) + (health ? '\t' + health->word() : "");
        const QIcon icon = health ? theme::icon("dot", health->tone()) : QIcon();
        menu.addAction(icon, text, this, [this, profile] { switchTo(profile); });
        apart->addAction(icon, text, this, [this, profile] { Q_EMIT windowWanted(profile); });
    }
    menu.addSeparator();
    menu.addMenu(apart)->setEnabled(!apart->isEmpty());
    menu.addAction("All databases…", this, &MainWindow::listWanted);
    menu.addAction("Connect to a database…", this, [this] { editProfile({}); });
    if (m_profile.isBuiltIn())
        return;
    const bool isSaved = std::ranges::count(saved, m_profile.name, &Profile::name) > 0;
    menu.addAction(isSaved ? "Edit this connection…" : "Save this connection…", this,
                   [this] { editProfile(m_profile); });
    if (isSaved) {
        menu.addAction("Forget this connection", this, [this] {
            forgetProfile(m_profile.name);
            if (std::exchange(m_profile.passwordInKeychain, false))
                keychain::remove(m_profile.name);
            m_fleet.watchSaved();
        });
    }
}

void MainWindow::editProfile(const Profile& profile) {
    Profile editable = profile;
    try {
        editable = profile.withoutPassword();
    } catch (const InvalidInput&) {
        editable.url.clear(); // Where its password is cannot be told.
    }
    askForProfile(this, editable, [this, editable](const Profile& edited) {
        if (editable.passwordInKeychain && (!edited.passwordInKeychain || edited.name != editable.name))
            keychain::remove(editable.name);
        forgetProfile(editable.name);
        saveProfile(edited);
        leaveFor([this, edited] {
            open(edited);
            m_savesPassword = edited.passwordInKeychain && !edited.password().isEmpty();
        });
    });
}

void MainWindow::switchTo(const Profile& profile) {
    leaveFor([this, profile] { open(profile); });
}

void MainWindow::go(const Link& link) {
    if (m_workspace)
        m_workspace->go(link);
    else
        m_firstPlace = link;
}

void MainWindow::follow(const SharedLink& link) {
    if (!m_workspace)
        m_firstLink = link;
    else if (link.installation == m_session->pulse().installation)
        m_workspace->follow(link.place);
    else
        Q_EMIT linkIsElsewhere(link);
}

void MainWindow::say(const QString& message) {
    if (m_workspace)
        m_workspace->say(message);
}

void MainWindow::search(const QString& text) try {
    if (const std::string typed = text.trimmed().toStdString(); SharedLink::isMeant(typed))
        follow(SharedLink::parse(typed));
    else
        m_workspace->search(text);
} catch (const InvalidInput& mistake) {
    say(asSentence(mistake.what()));
}

void MainWindow::leaveFor(const std::function<void()>& go) {
    if (m_session && (m_session->engine().isRunning() || !m_session->engine().listeningOn().isEmpty()))
        askToLeave(this, m_profile.name, go);
    else
        go();
}

void MainWindow::closeSession() {
    m_topBar->jumps().offer({});
    delete std::exchange(m_workspace, nullptr);
    m_session.reset();
    m_stack->setCurrentWidget(m_start);
}

void MainWindow::open(const Profile& profile) {
    m_profile = profile;
    m_savesPassword = false;
    closeSession();
    m_opening = std::make_unique<QObject>();
    m_firstPlace = {};
    m_topBar->showState(m_profile, nullptr);
    showHealth();

    const auto connectTo = [this](const Profile& target) {
        m_job.start([target](Progress&) { return target.isBuiltIn() ? target.start() : OpenedDatabase{target.url}; },
                    [this](const OpenedDatabase& database) { startSession(database); });
    };
    if (profile.isBuiltIn())
        m_start->showWaiting("Starting the " + profile.name.toLower() + "…",
                             "The first start makes a PostgreSQL cluster, which takes a few seconds.");
    else
        m_start->showWaiting("Connecting to " + profile.name + "…");
    if (!m_profile.passwordInKeychain || !m_profile.password().isEmpty())
        return connectTo(m_profile);
    m_job.abandon(); // A database may still be opening.
    keychain::read(m_profile.name, m_opening.get(),
                   [=, this](const QString& password) { connectTo(m_profile.withPassword(password)); });
}

void MainWindow::startSession(const OpenedDatabase& database) {
    m_session = std::make_unique<Session>(m_profile, database);
    connect(m_session.get(), &Session::stateChanged, this, &MainWindow::showState);
    connect(m_session.get(), &Session::pulsed, this, &MainWindow::showHealth);
    m_fleet.follow(*m_session);
    showState();
}

void MainWindow::showHealth() {
    const Health health = m_session ? m_session->health() : Health();
    m_topBar->showHealth(health);
    setWindowTitle(health.word() + " – " + shortened(m_profile.name, 80) + " – Signalbox");
}

void MainWindow::showState() {
    m_topBar->showState(m_profile, m_session.get());
    showHealth();
    const Session::State state = m_session->state();
    if (state != Session::State::Live && state != Session::State::Lost) {
        m_stack->setCurrentWidget(m_start);
        return m_start->showSession(*m_session);
    }
    if (!m_workspace)
        makeWorkspace();
    m_stack->setCurrentWidget(m_workspace);
}

void MainWindow::makeWorkspace() {
    QList<PageEntry> pages = pageEntries();
    QList<Shell::Invitation> invitations;
    std::function<QWidget*(const Shell&)> panel;
    for (const BuiltInDatabase& database : std::as_const(m_builtIn)) {
        // Later, because the button goes with the workspace.
        const auto accept = [this, profile = database.profile] {
            QTimer::singleShot(0, this, [=, this] { open(profile); });
        };
        if (m_profile.isBuiltIn() && m_profile.name == database.profile.name) {
            pages += database.pages;
            panel = database.panel;
        } else if (!database.invitation.isEmpty()) {
            invitations.append({database.invitation, accept});
        }
    }
    m_workspace = new Workspace(*m_session, pages, invitations);
    if (panel)
        m_workspace->addBelowSidebar(panel);
    m_stack->addWidget(m_workspace);
    m_stack->setCurrentWidget(m_workspace);
    m_workspace->focusPage();
    if (m_firstPlace)
        m_workspace->go(std::exchange(m_firstPlace, {}));
    if (m_firstLink)
        follow(*std::exchange(m_firstLink, std::nullopt));
    savePasswordOnceLive();
}

void MainWindow::takePassword(const QString& password, bool remember) {
    Profile profile = m_profile.withoutPassword().withPassword(password);
    if (std::exchange(profile.passwordInKeychain, remember) != remember) {
        saveProfile(profile);
        if (!remember)
            keychain::remove(profile.name);
    }
    open(profile);
    m_savesPassword = remember && !password.isEmpty();
}

void MainWindow::savePasswordOnceLive() {
    if (std::exchange(m_savesPassword, false)) {
        keychain::write(m_profile.name, m_profile.password(), m_workspace, [this](const QString& error) {
            m_workspace->say("The password is not saved, because the keychain did not take it: " + error);
        });
    }
}

void MainWindow::migrateSchema() {
    m_start->showWaiting("Migrating…");
    m_job.start([actor = m_session->actor()](Progress&) { return migrate(actor.forWriting()); },
                [](const MigrationReport&) {});
}

} // namespace signalbox::console
