#include "signalbox/oversight/traces/traces.h"
#include "ui/dialogs/definition_forms.h"
#include "ui/dialogs/long_text_dialog.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/flow_view.h"
#include "ui/widgets/trace_pane.h"

#include <QCompleter>

namespace signalbox::console {
namespace {

QString troublesOf(const FlowMap& map) {
    const auto count = [&](const QString& state) {
        return std::ranges::count(map.nodes, state, &FlowMap::Node::state);
    };
    const qint64 untaken = count("Nothing takes it");
    const qint64 unfired = count("Never fired");
    const qint64 troubled =
        std::ranges::count_if(map.nodes, [](const FlowMap::Node& node) { return node.tone >= Tone::Warning; }) -
        untaken - unfired;
    QStringList parts;
    if (troubled > 0)
        parts.append(formatCount(troubled) + " in trouble");
    if (untaken > 0)
        parts.append(countOf(untaken, "event") + " that nothing takes");
    if (unfired > 0)
        parts.append(countOf(unfired, "route") + " that never fired");
    return parts.join(" · ");
}

class MapPage : public Page {
public:
    explicit MapPage(const Shell& shell)
        : Page(shell, "Map", "How events flow. Click a node to follow its paths, or a rate for its rows"),
          m_choice(makeComboBox("Focus")), m_view(new FlowView), m_details(new TracePane(session().clock())),
          m_empty(new EmptyState("map")), m_summary(new ElidedLabel({}, "muted")), m_loader(session().reads()),
          m_detailLoader(session().reads()) {
        m_choice->setEditable(true);
        m_choice->setInsertPolicy(QComboBox::NoInsert);
        m_choice->setFixedWidth(340);
        m_choice->setMaxVisibleItems(20);
        m_choice->lineEdit()->setPlaceholderText("Follow one node, the worst first");
        m_choice->completer()->setCompletionMode(QCompleter::PopupCompletion);
        m_choice->completer()->setFilterMode(Qt::MatchContains);
        header()->addWidget(m_choice);
        setFocusProxy(m_choice);

        auto* card = new Card;
        body()->addWidget(card, 1);
        card->body()->setContentsMargins(1, 1, 1, 0);
        QBoxLayout* middle = makeRow(nullptr, 0, 0);
        card->body()->addLayout(middle, 1);
        middle->addWidget(m_view, 1);
        middle->addWidget(m_empty, 1);
        middle->addWidget(m_details);
        m_details->setFixedWidth(320);
        m_details->hide();
        m_empty->say("Nothing flows yet", "Events, routes, workflows and channels appear here once there are some.");
        m_empty->hide();
        addActions(card->addActionBar());

        connect(m_choice, &QComboBox::activated, this, [this] { follow(m_choice->currentData().toString()); });
        connect(m_view, &FlowView::nodeChosen, this, &MapPage::follow);
        connect(m_view, &FlowView::linkOpened, this, shell.go);
        connect(m_details, &TracePane::linkOpened, this, shell.go, Qt::QueuedConnection);
        connect(m_details, &TracePane::longTextOpened, this,
                [this](const QString& title, const QString& text) { showLongText(this, title, text); });
        connect(&m_loader, &Loader::failed, this, &MapPage::showError);
        connect(&m_layoutJob, &Job::failed, this, &MapPage::showError);
    }

private:
    FlowMap::Node focused() const { return m_map.nodes.value(m_focus); }

    void addActions(QBoxLayout* row) {
        row->addWidget(m_summary, 1);
        const auto offer = [&](Command command, std::function<bool()> applies) {
            command.applies = std::move(applies);
            command.hiddenUnlessItApplies = true;
            addCommand(row, command);
        };
        const auto isFocused = [this] { return !m_focus.isEmpty(); };
        offer({.text = "Show all", .shortcut = "Esc", .run = [this] { follow({}); }, .changes = false, .role = "flat"},
              isFocused);
        offer({.text = "Route it…", .run = [this] { askToRoute(shell(), this, focused().name); }},
              [this] { return focused().kind == "event"; });
        offer({.text = "Edit…",
               .run =
                   [this] {
                       askToDefine(shell(), this, *focused().definition, {FormStart::Edit, focused().name});
                   }},
              [this] { return focused().definition.value_or(DefinitionKind::Task) != DefinitionKind::Task; });
        offer({.text = "Show rows", .run = [this] { shell().go(focused().rows); }, .changes = false, .role = "primary"},
              isFocused);
    }

    void refresh() override {
        // The rates are counted from rows, so less often than other pages are read.
        if (!m_loader.isBusy() && (!m_sinceRead.isValid() || m_sinceRead.hasExpired(2900)))
            refreshAfterAction();
    }

    void refreshAfterAction() override {
        m_sinceRead.start();
        m_loader.load(FlowMap::read, [this](const FlowMap& map) {
            showError({});
            m_map = map;
            m_summary->setText(troublesOf(map));
            m_empty->setVisible(map.nodes.isEmpty());
            m_view->setVisible(!map.nodes.isEmpty());
            offerNodes();
            if (!m_focus.isEmpty() && !map.nodes.contains(m_focus))
                return follow({});
            draw();
            showDefinition();
        });
    }

    void offerNodes() {
        QStringList ids = m_map.nodes.keys();
        std::ranges::stable_sort(ids, std::greater(), [this](const QString& id) { return m_map.nodes[id].tone; });
        QStringList labels;
        for (const QString& id : ids) {
            const FlowMap::Node& node = m_map.nodes[id];
            labels.append(shortened(node.name, 60) + " · " + node.kind +
                          (node.tone == Tone::Neutral ? "" : " · " + node.state));
        }
        // Not under the user's hands.
        if (labels == m_labels || m_choice->view()->isVisible() || m_choice->lineEdit()->isModified())
            return;
        m_labels = labels;
        m_choice->clear();
        for (qsizetype index = 0; index < ids.size(); ++index)
            m_choice->addItem(labels[index], ids[index]);
        m_choice->setCurrentIndex(m_choice->findData(m_focus));
    }

    void follow(const QString& id) {
        m_focus = id;
        m_choice->setCurrentIndex(m_choice->findData(id));
        m_choice->lineEdit()->setModified(false);
        updateCommands();
        draw();
        showDefinition();
    }

    void draw() {
        const FlowMap shown = m_focus.isEmpty() ? m_map : m_map.around(m_focus);
        if (shown.hasShapeOf(m_view->map())) {
            m_layoutJob.abandon();
            return m_view->setMap(shown, m_view->places(), m_focus);
        }
        if (m_layoutJob.isRunning() && shown.hasShapeOf(m_beingLaidOut))
            return;
        m_beingLaidOut = shown;
        m_layoutJob.start([shown](Progress&) { return FlowLayout::of(shown); },
                          [this, shown](const FlowLayout& layout) { m_view->setMap(shown, layout, m_focus); });
    }

    void showDefinition() {
        m_details->setVisible(!m_focus.isEmpty());
        if (m_focus.isEmpty())
            return m_detailLoader.cancel();
        m_detailLoader.load(
            [node = focused(), database = session().actor().forReading()](Reader& reader) {
                const std::string name = node.name.toStdString();
                const auto rows = node.definition
                                      ? ListQuery<DefinitionFilter>{{{*node.definition}, name}}.read(reader, {}).rows
                                      : std::vector<DefinitionRow>();
                Trace trace = rows.empty() ? Trace{name, {node.kind.toStdString(), Tone::Neutral}}
                                           : traceOf({reader, database}, rows.front());
                if (node.tone != Tone::Neutral)
                    trace.findings.insert(trace.findings.begin(), {node.tone, node.state.toStdString() + '.'});
                return trace;
            },
            [this](const Trace& trace) { m_details->setTrace(trace, trace.title == m_details->trace().title); });
    }

    QComboBox* m_choice;
    FlowView* m_view;
    TracePane* m_details;
    EmptyState* m_empty;
    QLabel* m_summary;
    Loader m_loader;
    Loader m_detailLoader;
    Job m_layoutJob;
    QElapsedTimer m_sinceRead;
    FlowMap m_map;
    FlowMap m_beingLaidOut;
    QString m_focus;
    QStringList m_labels;
};

} // namespace

PageEntry mapPage() {
    return {"map", "Map", makePage<MapPage>};
}

} // namespace signalbox::console
