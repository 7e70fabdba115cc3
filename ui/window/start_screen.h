#pragma once

#include "models/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"

class QCheckBox;

namespace signalbox::console {

/// What the window shows until a database is live: that it is starting, or what stands in the way.
class StartScreen : public EmptyState {
    Q_OBJECT
public:
    StartScreen();

    void showWaiting(const QString& title, const QString& text = {});
    void showFailure(const QString& message);
    void showSession(const Session& session);

Q_SIGNALS:
    void retryAsked();
    void passwordGiven(const QString& password, bool remember);
    void migrationAsked();

private:
    void showOnly(const QWidgetList& widgets);

    QLineEdit* m_password;
    QCheckBox* m_remember;
    QPushButton* m_connect;
    QPushButton* m_retry;
    QPushButton* m_migrate;
};

} // namespace signalbox::console
