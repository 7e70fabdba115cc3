#pragma once

#include "models/session/session.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

namespace signalbox::console {

/// The window's first line: which database this is, in its colour, the search, and whether the view is live.
class TopBar : public QFrame {
    Q_OBJECT
public:
    /// `databases` drops down from the profile's name.
    explicit TopBar(QMenu* databases);
    /// `session` is null while there is none.
    void showState(const Profile& profile, const Session* session);

Q_SIGNALS:
    void searched(const QString& text);
    void pauseToggled();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QMenu* makeSettingsMenu();

    QPushButton* m_profile;
    QLabel* m_tag;
    QLineEdit* m_search;
    QPushButton* m_live;
    QColor m_colour;
};

} // namespace signalbox::console
