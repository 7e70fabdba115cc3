#include "ui/pages/page.h"

#include <QAction>

namespace signalbox::console {

Page::Page(const Shell& shell, const QString& title, const QString& subtitle)
    : QWidget(shell.pageParent), m_shell(shell), m_header(makeRow()),
      m_body(makeColumn(this, theme::margin, theme::roomy)), m_error(new Banner) {
    setAccessibleName(title);
    m_body->setContentsMargins(theme::margin, theme::roomy, theme::margin, theme::margin);
    m_header->addStrut(30);
    QLabel* label = plainLabel(title, "title");
    label->setObjectName("title");
    m_header->addWidget(label);
    m_header->addSpacing(theme::tight);
    m_header->addWidget(new ElidedLabel(subtitle, "muted"), 1);
    m_body->addLayout(m_header);
    m_body->addWidget(m_error);

    connect(&session(), &Session::stateChanged, this, &Page::updateCommands);
    connect(&session(), &Session::refreshDue, this, [this] {
        if (isVisible() && !window()->isMinimized())
            refresh();
    });
    connect(&session(), &Session::acted, this, [this] {
        if (isVisible())
            refreshAfterAction();
    });
    connect(&session(), &Session::beat, this, [this] {
        if (!isVisible())
            return;
        for (const RecordView* table : findChildren<RecordView*>()) {
            if (table->records().showsPassingTime())
                table->viewport()->update();
        }
    });
}

void Page::showAmongTabs(const QStringList& titles, const QString& own,
                         const std::function<void(const QString&)>& turnTo) {
    delete findChild<QLabel*>("title", Qt::FindDirectChildrenOnly);
    QBoxLayout* row = makeRow(nullptr, 0, theme::margin);
    m_header->insertLayout(0, row);
    for (const QString& title : titles) {
        QPushButton* button = makeButton(title, title == own ? "ownTab" : "tab");
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [=] { turnTo(title); });
    }
}

void Page::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void Page::showError(const QString& message) {
    // The window's own banner covers a lost connection.
    const bool isNews = session().state() == Session::State::Live && !message.contains("connection");
    m_error->say(Tone::Bad, isNews ? message : QString());
}

QAction* Page::addCommand(QBoxLayout* place, const Command& command) {
    auto* action = new QAction(command.text, this);
    action->setShortcut(QKeySequence(command.shortcut));
    action->setAutoRepeat(false);
    addAction(action);
    connect(action, &QAction::triggered, this, command.run);
    QPushButton* button = place ? makeButton(command.text, command.role) : nullptr;
    if (button) {
        place->addWidget(button);
        // Or all of them together would widen the window.
        if (command.hiddenUnlessItApplies)
            button->hide();
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
    }
    m_commandUpdates.append([=, this] {
        const bool applies = !command.applies || command.applies();
        const bool allowed = !command.changes || session().canAct();
        action->setEnabled(applies && allowed);
        action->setVisible(applies || !command.hiddenUnlessItApplies);
        if (!button)
            return;
        button->setEnabled(action->isEnabled());
        if (command.hiddenUnlessItApplies)
            button->setVisible(applies);
        setPlainToolTip(button, allowed ? (command.shortcut.isEmpty() ? "" : "Key: " + command.shortcut)
                                : session().isReadOnly() ? "This connection is read-only"
                                                         : "Not connected");
    });
    // A button that has no parent yet would show as a window.
    QMetaObject::invokeMethod(this, m_commandUpdates.last(), Qt::QueuedConnection);
    return action;
}

void Page::updateCommands() {
    for (const auto& update : std::as_const(m_commandUpdates))
        update();
}

void Page::adopt(RecordView& table, const std::function<RowWriter()>& writer) {
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    connect(&table, &RecordView::selectedRowsChanged, this, &Page::updateCommands);
    connect(&table, &RecordView::linkOpened, this, m_shell.go);
    auto* save = new QAction("Export…", &table);
    table.addAction(save);
    connect(save, &QAction::triggered, this,
            [this, writer, name = table.accessibleName()] { askToExport(m_shell, this, name, writer()); });
}

} // namespace signalbox::console
