#include "ui/window/workspace.h"

#include "models/status/search.h"
#include "signalbox/oversight/queries/shared_link.h"
#include "ui/window/status_line.h"

#include <QApplication>
#include <QClipboard>
#include <QSettings>
#include <QShortcut>
#include <QStackedWidget>

namespace signalbox::console {
namespace {

/// Leads to a page that has nothing more to tell of what it shows.
struct PagePlace {
    std::string id = {};

    static constexpr std::string_view list = "page";
};
BOOST_DESCRIBE_STRUCT(PagePlace, (), (id))

} // namespace

Workspace::Workspace(Session& session, QList<PageEntry> pages, QList<Shell::Invitation> invitations)
    : m_shell{session, [this](const Link& link) { go(link); }, [this](const QString& message) { say(message); },
              std::move(invitations)},
      m_entries(std::move(pages)), m_pages(m_entries.size(), nullptr), m_side(new QFrame),
      m_sidebar(new Sidebar(m_entries)), m_stack(new QStackedWidget), m_connection(new Banner), m_toast(paragraph()),
      m_search(session.reads()) {
    m_shell.pageParent = m_stack;
    m_shell.search = [this](const QString& text) { search(text); };
    m_shell.copyLink = [this] { copyLink(); };
    m_connection->setObjectName("connection");
    QBoxLayout* notice = makeColumn();
    notice->setContentsMargins(theme::margin, 0, theme::margin, 0);
    notice->addWidget(m_connection);
    QBoxLayout* content = makeColumn(nullptr, 0, 0);
    content->addSpacing(theme::tight);
    content->addLayout(notice);
    content->addWidget(m_stack, 1);
    QBoxLayout* middle = makeRow(nullptr, 0, 0);
    m_side->setObjectName("side");
    m_side->setFixedWidth(184);
    makeColumn(m_side, 0, 0)->addWidget(m_sidebar, 1);
    m_side->layout()->setContentsMargins(0, 0, 1, 0);
    middle->addWidget(m_side);
    middle->addLayout(content, 1);
    QBoxLayout* column = makeColumn(this, 0, 0);
    column->addLayout(middle, 1);
    column->addWidget(new StatusLine(m_shell));
    m_toast->setParent(this);
    m_toast->setObjectName("toast");
    m_toast->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_toast->hide();
    m_toastTimer.setSingleShot(true);
    addShortcuts();

    connect(&m_toastTimer, &QTimer::timeout, m_toast, &QLabel::hide);
    connect(m_sidebar, &QListWidget::currentRowChanged, this, &Workspace::turnTo);
    connect(&m_search, &Loader::failed, this, &Workspace::say);
    connect(&session, &Session::pulsed, this,
            [this] { m_sidebar->showBadges(m_shell.session.pulse(), m_shell.session.health()); });
    connect(&session, &Session::stateChanged, this, &Workspace::showConnection);
    connect(&session, &Session::beat, this, &Workspace::showConnection);
    connect(&session.engine(), &LocalEngine::failed, this,
            [this](const QString& message) { say("The engine did not start. " + message); });

    const QString last = QSettings().value("page/" + session.profile().name).toString();
    const auto entry = std::ranges::find(m_entries, last, &PageEntry::id);
    m_sidebar->setCurrentRow(entry == m_entries.end() ? 0 : static_cast<int>(entry - m_entries.begin()));
}

void Workspace::addBelowSidebar(const std::function<QWidget*(const Shell&)>& make) {
    m_side->layout()->addWidget(make(m_shell));
}

void Workspace::addShortcuts() {
    const auto add = [this](const QString& keys, const std::function<void()>& run) {
        connect(new QShortcut(QKeySequence(keys), this), &QShortcut::activated, this, run);
    };
    for (int row = 0, number = 1; row < m_entries.size() && number <= 10; ++row) {
        if (!m_entries[row].tabOf.isEmpty())
            continue;
        add("Ctrl+" + QString::number(number++ % 10), [this, row] {
            m_sidebar->setCurrentRow(row);
            // Also when the page was showing already.
            focusPage();
        });
    }
    add("Ctrl+PgDown", [this] { turnToAnother(1); });
    add("Ctrl+PgUp", [this] { turnToAnother(-1); });
    add("Ctrl+L", m_shell.copyLink);
    add("Alt+Left", [this] { goBack(); });
}

Page* Workspace::pageAt(int row) {
    if (!m_pages[row]) {
        m_pages[row] = m_entries[row].make(m_shell);
        m_pages[row]->setObjectName(m_entries[row].id);
        m_stack->addWidget(m_pages[row]);
        QStringList tabs;
        for (const PageEntry& entry : std::as_const(m_entries)) {
            if (entry.rowId() == m_entries[row].rowId())
                tabs.append(entry.title);
        }
        if (tabs.size() > 1)
            m_pages[row]->showAmongTabs(tabs, m_entries[row].title, [this](const QString& title) {
                m_sidebar->setCurrentItem(m_sidebar->findItems(title, Qt::MatchExactly).at(0));
            });
    }
    return m_pages[row];
}

void Workspace::turnToAnother(int step) {
    m_sidebar->setCurrentRow((m_sidebar->currentRow() + m_sidebar->count() + step) % m_sidebar->count());
}

void Workspace::offerJumps(Palette& palette) {
    QList<Jump> pages;
    QList<Jump> actions;
    for (int row = 0; row < m_entries.size(); ++row) {
        pages.append({"Go to " + m_entries[row].title, [this, row] {
                          m_sidebar->setCurrentRow(row);
                          focusPage();
                      }});
        for (QAction* action : m_pages[row] ? m_pages[row]->actions() : QList<QAction*>())
            actions.append({m_entries[row].title + ": " + action->text(), [=, this] { runAction(row, action, 10); }});
    }
    palette.offer(pages + actions);
    // One at a time, so that typing goes on meanwhile.
    if (const auto unmade = static_cast<int>(m_pages.indexOf(nullptr)); unmade >= 0) {
        QTimer::singleShot(0, this, [this, &palette, unmade] {
            if (m_pages[unmade])
                return;
            pageAt(unmade);
            offerJumps(palette);
        });
    }
}

void Workspace::runAction(int row, QAction* action, int triesLeft) {
    m_sidebar->setCurrentRow(row);
    focusPage();
    if (action->isEnabled())
        action->trigger();
    else if (triesLeft > 0) // The page may still be reading what the action needs.
        QTimer::singleShot(50, this, [=, this] { runAction(row, action, triesLeft - 1); });
    else
        say(m_shell.session.canAct() ? "First select the rows that it is for." : "This connection is read-only.");
}

void Workspace::turnTo(int row) {
    if (row < 0)
        return;
    const bool staysInSidebar = m_sidebar->hasFocus();
    m_stack->setCurrentWidget(pageAt(row));
    if (!staysInSidebar)
        pageAt(row)->setFocus();
    QSettings().setValue("page/" + m_shell.session.profile().name, m_entries[row].id);
}

void Workspace::go(const Link& link) {
    const auto entry = std::ranges::find_if(m_entries, [&](const PageEntry& each) { return each.shows(link); });
    if (entry == m_entries.end())
        return;
    const int from = m_sidebar->currentRow();
    m_history.append([this, from, restore = pageAt(from)->bookmark()] {
        restore();
        m_sidebar->setCurrentRow(from);
    });
    const int row = static_cast<int>(entry - m_entries.begin());
    pageAt(row)->open(link);
    m_sidebar->setCurrentRow(row);
    pageAt(row)->setFocus();
}

void Workspace::follow(const Link& link) try {
    const auto page =
        std::ranges::find(m_entries, toQString(link.as<PagePlace>().value_or(PagePlace()).id), &PageEntry::id);
    if (page != m_entries.end())
        m_sidebar->setCurrentRow(static_cast<int>(page - m_entries.begin()));
    else if (std::ranges::any_of(m_entries, [&](const PageEntry& each) { return each.shows(link); }))
        go(link);
    else
        say("This console has no page that the link leads to.");
} catch (const InvalidInput& mistake) {
    say("The link is damaged. " + asSentence(mistake.what()));
}

void Workspace::copyLink() {
    const int row = m_sidebar->currentRow();
    const Link place = pageAt(row)->place();
    const SharedLink link{m_shell.session.pulse().installation,
                          place ? place : PagePlace{m_entries[row].id.toStdString()}};
    QApplication::clipboard()->setText(toQString(link.url()));
    say(place.opensFirstRow() ? "Copied a link to this row." : "Copied a link to this view.");
}

void Workspace::goBack() {
    if (!m_history.isEmpty())
        m_history.takeLast()();
}

void Workspace::focusPage() {
    m_stack->currentWidget()->setFocus();
}

void Workspace::search(const QString& text) {
    if (!text.trimmed().isEmpty())
        m_search.load([text](Reader& reader) { return resolveSearch(reader, text); }, m_shell.go);
}

void Workspace::say(const QString& message) {
    m_toast->setText(breakable(shortened(message, 400)));
    const int toastWidth = std::min(m_toast->fontMetrics().horizontalAdvance(m_toast->text()) + 2 * theme::wide, 560);
    m_toast->resize(toastWidth, m_toast->heightForWidth(toastWidth));
    m_toast->move((width() + m_sidebar->width() - toastWidth) / 2, height() - m_toast->height() - 104);
    m_toast->show();
    m_toast->raise();
    m_toastTimer.start(static_cast<int>(std::min<qsizetype>(3000 + 40 * message.size(), 15000)));
}

void Workspace::showConnection() {
    const Session& session = m_shell.session;
    if (session.state() == Session::State::Live)
        return m_connection->say(Tone::Bad, {});
    m_connection->say(Tone::Bad, "The connection is lost. What you see is " +
                                     formatSpan(std::max(session.dataAge(), 1000LL)) +
                                     " old, and actions are off. Reconnecting…");
    setPlainToolTip(m_connection, session.problem());
}

} // namespace signalbox::console
