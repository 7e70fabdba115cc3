#include "ui/window/top_bar.h"

#include "signalbox/core/process_identity.h"
#include "ui/dialogs/shortcuts_dialog.h"

#include <QAbstractItemView>
#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QShortcut>

namespace signalbox::console {

TopBar::TopBar(QMenu* databases)
    : m_profile(makeButton({}, "flat")), m_tag(plainLabel({}, "tag")), m_verdict(new VerdictChip),
      m_search(makeLineEdit("Search", "Find or go to anything (Ctrl+K)")), m_palette(new Palette(m_search)),
      m_live(makeButton({}, "flat")) {
    setObjectName("topBar");
    m_profile->setObjectName("profile");
    m_profile->setMenu(databases);
    m_tag->setObjectName("tag");
    m_search->setObjectName("search");
    m_search->setFixedWidth(260);
    m_live->setObjectName("live");
    QPushButton* settings = makeButton({}, "flat");
    settings->setAccessibleName("Settings");
    settings->setIcon(theme::icon("settings"));
    settings->setMenu(makeSettingsMenu());
    QLabel* name = plainLabel("Signalbox", "heading");
    name->setFixedWidth(132);

    QBoxLayout* row = makeRow(this);
    row->setContentsMargins(2 * theme::wide, theme::roomy, theme::roomy, theme::gap);
    row->addWidget(name);
    row->addWidget(m_profile);
    row->addWidget(m_tag, 0, Qt::AlignVCenter);
    row->addWidget(m_verdict, 100);
    row->addStretch(1);
    row->addWidget(m_search);
    row->addWidget(m_live);
    row->addWidget(settings);

    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (m_palette->hasChoice())
            return;
        m_palette->popup()->hide();
        m_search->setModified(false);
        Q_EMIT searched(m_search->text());
    });
    connect(m_verdict, &VerdictChip::clicked, this, &TopBar::verdictOpened);
    connect(new QShortcut(QKeySequence("Ctrl+H"), this), &QShortcut::activated, this, &TopBar::verdictOpened);
    connect(m_live, &QPushButton::clicked, this, &TopBar::pauseToggled);
    connect(new QShortcut(QKeySequence("Ctrl+P"), this), &QShortcut::activated, m_live, &QPushButton::click);
    connect(new QShortcut(QKeySequence("Ctrl+O"), this), &QShortcut::activated, m_profile, &QPushButton::showMenu);
    connect(new QShortcut(QKeySequence("Ctrl+K"), this), &QShortcut::activated, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
}

QMenu* TopBar::makeSettingsMenu() {
    auto* menu = new QMenu(this);
    auto* modes = new QActionGroup(menu);
    for (const char* text : {"Follow the desktop's theme", "Light theme", "Dark theme"}) {
        const auto mode = static_cast<theme::Mode>(modes->actions().size());
        QAction* action = modes->addAction(menu->addAction(text, this, [mode] { theme::setMode(mode); }));
        action->setCheckable(true);
        action->setChecked(mode == theme::mode());
    }
    menu->addSeparator();
    addAction(menu->addAction("Keyboard shortcuts", QKeySequence("F1"), this, [this] { showShortcuts(this); }));
    addAction(menu->addAction("Quit", QKeySequence("Ctrl+Q"), this, &QApplication::closeAllWindows));
    menu->addSeparator();
    menu->addAction("Signalbox " + toQString(version()))->setEnabled(false);
    return menu;
}

void TopBar::showState(const Profile& profile, const Session* session) {
    m_colour = QColor(profile.colour);
    m_profile->setText(buttonText(shortened(profile.name, 32)) + "  ▾");
    m_profile->setIcon(theme::icon("dot", m_colour));
    m_profile->setAccessibleName("Database: " + profile.name);
    const bool readOnly = session ? session->isReadOnly() : profile.readOnly;
    m_tag->setText(readOnly ? "Read-only" : profile.tag);
    m_tag->setVisible(!m_tag->text().isEmpty());

    const bool live = session && session->state() == Session::State::Live;
    const bool paused = live && session->isPaused();
    m_search->setEnabled(live);
    m_live->setEnabled(live);
    m_live->setText(paused ? "Paused" : live ? "Live" : "Offline");
    // Never green, which would read as a verdict.
    m_live->setIcon(theme::icon(paused ? "pause" : "play", paused ? Tone::Warning : Tone::Neutral));
    setPlainToolTip(m_live,
                    paused ? "Resume live updates (Ctrl+P)" : "Pause live updates (Ctrl+P). The engine goes on.");
    update();
}

void TopBar::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    QPainter painter(this);
    painter.fillRect(0, 0, width(), 3, m_colour);
    theme::icon("signalbox").paint(&painter, QRect(theme::margin, height() / 2 - 11, theme::wide, theme::wide));
}

} // namespace signalbox::console
