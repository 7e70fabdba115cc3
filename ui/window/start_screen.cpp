#include "ui/window/start_screen.h"

#include <QCheckBox>

namespace signalbox::console {

StartScreen::StartScreen()
    : EmptyState("signalbox"), m_password(makeLineEdit("Password", "Password")),
      m_remember(new QCheckBox("Keep it in the system keychain")), m_connect(makeButton("Connect", "primary")),
      m_retry(makeButton("Try again")), m_migrate(makeButton("Create or upgrade the schema", "primary")) {
    setObjectName("start");
    m_password->setEchoMode(QLineEdit::Password);
    addContent(m_password);
    addContent(m_remember);
    for (QPushButton* button : {m_connect, m_retry, m_migrate})
        buttons()->addWidget(button);
    connect(m_password, &QLineEdit::returnPressed, m_connect, &QPushButton::click);
    connect(m_connect, &QPushButton::clicked, this, [this] {
        const QString password = m_password->text();
        m_password->clear();
        Q_EMIT passwordGiven(password, m_remember->isChecked() && m_remember->isVisible());
    });
    connect(m_retry, &QPushButton::clicked, this, &StartScreen::retryAsked);
    connect(m_migrate, &QPushButton::clicked, this, &StartScreen::migrationAsked);
}

void StartScreen::showOnly(const QWidgetList& widgets) {
    for (QWidget* widget : QWidgetList{m_password, m_remember, m_connect, m_retry, m_migrate})
        widget->setVisible(widgets.contains(widget));
    if (!widgets.isEmpty())
        widgets.first()->setFocus();
}

void StartScreen::showWaiting(const QString& title, const QString& text) {
    say(title, text);
    showOnly({});
}

void StartScreen::showFailure(const QString& message) {
    say("That did not work", message.left(1500));
    showOnly({m_retry});
}

void StartScreen::showSession(const Session& session) {
    const Profile& profile = session.profile();
    if (session.state() == Session::State::NeedsPassword) {
        say(profile.name + " needs the right password", session.problem());
        m_remember->setChecked(profile.passwordInKeychain);
        const bool isSaved = std::ranges::count(savedProfiles(), profile.name, &Profile::name) > 0;
        showOnly({m_password, isSaved ? m_remember : nullptr, m_connect});
    } else if (session.state() == Session::State::NeedsSchema) {
        say("The schema of " + profile.name + " does not fit this console", session.problem());
        showOnly(profile.readOnly ? QWidgetList() : QWidgetList{m_migrate});
    } else if (session.state() == Session::State::Refused) {
        say(profile.name + " cannot be reached through its bastion", session.problem());
        showOnly({m_retry});
    } else if (session.state() == Session::State::Unreachable) {
        showWaiting(profile.name + " cannot be reached", session.problem() + " The console keeps trying.");
    } else {
        showWaiting("Connecting to " + profile.name + "…");
    }
}

} // namespace signalbox::console
