#pragma once

#include "models/session/session.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/verdict_chip.h"
#include "ui/window/palette.h"

namespace signalbox::console {

/// The window's first line: which database this is, in its colour, its verdict, the search, and whether the view is
/// live.
class TopBar : public QFrame {
    Q_OBJECT
public:
    /// `databases` drops down from the profile's name.
    explicit TopBar(QMenu* databases);
    /// `session` is null while there is none.
    void showState(const Profile& profile, const Session* session);
    void showHealth(const Health& health) { m_verdict->take(health); }
    Palette& jumps() const { return *m_palette; }

Q_SIGNALS:
    void verdictOpened();
    void searched(const QString& text);
    void pauseToggled();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QMenu* makeSettingsMenu();

    QPushButton* m_profile;
    QLabel* m_tag;
    VerdictChip* m_verdict;
    QLineEdit* m_search;
    Palette* m_palette;
    QPushButton* m_live;
    QColor m_colour;
};

} // namespace signalbox::console
