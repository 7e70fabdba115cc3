#pragma once

#include "models/common/wording.h"
#include "tests/support/engine_helpers.h"
#include "ui/widgets/record_view.h"
#include "ui/window/desk.h"

namespace signalbox::test {

using namespace console;

/// A user at the real window, who finds things by the names on screen. Every step waits for what it needs, and
/// throws with the screen's text if that does not come. Each model that it meets is put under a model tester.
class Console {
public:
    explicit Console(const Profile& profile, QList<BuiltInDatabase> builtIn = {},
                     const QDBusConnection& bus = QDBusConnection("none"));
    /// As an observer, once it is live.
    explicit Console(const Database& database);
    /// Forgets the settings too, unless `keepSettings` was called.
    ~Console();
    void keepSettings() { m_keepsSettings = true; }

    Desk& desk() { return *m_desk; }
    MainWindow& window() { return *m_window; }
    /// Goes on in the window that was opened last, once there are so many.
    void turnToWindow(int count);
    /// The visible widget with this accessible name, object name or button text, in the open dialog if there is one.
    template <typename Widget = QWidget>
    Widget& find(const QString& name) {
        return static_cast<Widget&>(findWidget(name, Widget::staticMetaObject));
    }

    void goTo(const QString& page);
    void click(const QString& button);
    void chooseFromMenu(const QString& button, const QString& item);
    /// Replaces a field's text.
    void type(const QString& field, const QString& text);
    void choose(const QString& box, const QString& item);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void search(const QString& text);
    void chooseFile(const QString& path);
    void clickCell(const QString& table, int row, const QString& field = {});
    /// Clicks the link with this text in the details.
    void follow(const QString& link);
    /// Confirms the open dialog, and waits until it has closed.
    void confirm();
    /// Takes the open form to its review, and applies that.
    void goLive();
    void applyFile(const QString& yaml);

    /// All that labels, documents and findings say, in the open dialog or else in the window.
    QString text();
    void expect(const QString& part);
    void expectRows(const QString& table, int count);
    QString cell(const QString& table, int row, const QString& field);
    void waitFor(const QString& what, const std::function<bool()>& condition);

private:
    QWidget& surface();
    QWidget& findWidget(const QString& name, const QMetaObject& type);

    std::unique_ptr<Desk> m_desk;
    MainWindow* m_window;
    QTemporaryDir m_folder;
    bool m_keepsSettings = false;
};

/// The definitions of most tests: payments go to a webhook, large ones to the inbox too, and orders wait for them.
std::string shopDefinitions(const std::string& url, const std::string& channelSettings = {});
/// Emits invoice.paid for inv-`first` to inv-`last`, each with the key pay-N.
void emitPayments(const Database& database, int first, int last);

} // namespace signalbox::test
