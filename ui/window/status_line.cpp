#include "ui/window/status_line.h"

#include "ui/dialogs/listen_dialog.h"
#include "ui/dialogs/run_engine_dialog.h"

#include <QMenu>

namespace signalbox::console {
namespace {

const QStringList timeStyleNames{"Local time", "UTC", "Relative times"};

} // namespace

StatusLine::StatusLine(const Shell& shell)
    : m_shell(shell), m_engine(makeButton({}, "flat")), m_facts(new ElidedLabel), m_times(makeButton({}, "flat")) {
    setObjectName("statusLine");
    m_engine->setObjectName("engine");
    m_facts->setObjectName("facts");
    m_times->setAccessibleName("Style of times");
    QBoxLayout* row = makeRow(this);
    row->setContentsMargins(theme::gap, 2, theme::gap, 2);
    row->addWidget(m_engine);
    row->addWidget(m_facts, 1);
    row->addWidget(m_times);
    buildEngineMenu();
    buildTimeMenu();
    Session* session = &shell.session;
    connect(session, &Session::beat, this, &StatusLine::showState);
    connect(session, &Session::stateChanged, this, &StatusLine::showState);
    connect(&session->engine(), &LocalEngine::changed, this, &StatusLine::showState);
    connect(&session->clock(), &Clock::styleChanged, this, &StatusLine::showState);
    showState();
}

void StatusLine::buildEngineMenu() {
    LocalEngine* engine = &m_shell.session.engine();
    auto* menu = new QMenu(this);
    m_engine->setMenu(menu);
    QAction* run = menu->addAction("Run the engine here…", this, [this] { askToRunEngine(m_shell, parentWidget()); });
    QAction* stop = menu->addAction("Stop the engine", engine, &LocalEngine::stop);
    QAction* listen = menu->addAction("Listen for HTTP…", this, [this] { askToListen(m_shell, parentWidget()); });
    QAction* close = menu->addAction("Stop listening", this, [engine] { runInBackground(engine->listener({}, {})); });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        run->setVisible(!engine->isRunning());
        stop->setVisible(engine->isRunning());
        listen->setVisible(engine->listeningOn().isEmpty());
        close->setVisible(!engine->listeningOn().isEmpty());
        run->setEnabled(m_shell.session.canAct());
        listen->setEnabled(m_shell.session.canAct());
    });
}

void StatusLine::buildTimeMenu() {
    auto* menu = new QMenu(this);
    m_times->setMenu(menu);
    for (int style = 0; style < timeStyleNames.size(); ++style)
        menu->addAction(timeStyleNames[style], this,
                        [this, style] { m_shell.session.clock().setStyle(static_cast<Clock::Style>(style)); });
}

void StatusLine::showState() {
    Session& session = m_shell.session;
    const LocalEngine& engine = session.engine();
    const QString state = engine.isChanging()  ? (engine.isRunning() ? "Engine stopping…" : "Engine starting…")
                          : engine.isRunning() ? "Engine running here"
                                               : "Observing: no engine here";
    if (m_engine->text() != state + "  ▾") {
        m_engine->setText(state + "  ▾");
        m_engine->setIcon(theme::icon("dot", engine.isRunning() ? Tone::Good : Tone::Neutral));
    }
    QStringList facts{"PostgreSQL " + toQString(session.pulse().serverVersion),
                      session.dataAge() < 3000 ? "updated just now"
                                               : "updated " + formatSpan(session.dataAge()) + " ago"};
    if (!engine.listeningOn().isEmpty())
        facts.append("listening on " + engine.listeningOn());
    m_facts->setText(facts.join("  ·  "));
    m_times->setText(timeStyleNames[static_cast<int>(session.clock().style())] + "  ▾");
}

} // namespace signalbox::console
