#include "models/reading/qt_sql_reader.h"
#include "models/status/search.h"
#include "signalbox/oversight/actions/erasing.h"
#include "signalbox/oversight/review/about_proposal.h"
#include "signalbox/oversight/traces/traces.h"
#include "ui/dialogs/apply_dialog.h"
#include "ui/dialogs/bulk_dialog.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/trace_pane.h"

namespace signalbox::console {
namespace {

DefinitionsPlan planOfProposedAbout(const Operator& actor) {
    const StoredDefinitions base = currentDefinitions(actor.forReading());
    Json proposal;
    QtSqlReader reader(actor.forReading());
    reader.snapshot([&] { proposal = proposedAbout(reader); });
    Json edited = base.document;
    for (const auto& [event, about] : proposal.members()) {
        if (!edited["events"][event].find("about"))
            edited.member("events").member(event).set("about", about);
    }
    if (edited == base.document)
        throw NotFound("no further id, such as orderId or customer.id, is shared by recent events of several names");
    return DefinitionsPlan::ofEdit(actor, "the console's proposal", base, edited);
}

/// One story, or the matches of a search.
class StoryPage : public Page {
public:
    explicit StoryPage(const Shell& shell)
        : Page(shell, "Stories", "All that happened to an order, a customer or the like"),
          m_field(makeLineEdit("Whose story", "An order number, a customer's id, or any other")),
          m_empty(new EmptyState("events")), m_pane(new TracePane(session().clock())), m_loader(session().reads()) {
        addCommand(
            header(),
            {.text = "Propose what events are about…",
             .run = [this] { askToGoLive(this->shell(), this, "Say what events are about", planOfProposedAbout); },
             .changes = false});
        auto* card = new Card;
        card->body()->setContentsMargins(1, theme::tight, 1, 0);
        card->body()->addWidget(m_empty, 1);
        card->body()->addWidget(m_pane, 1);
        m_pane->setProperty("role", "whole");
        m_pane->hide();
        body()->addWidget(m_field);
        body()->addWidget(card, 1);
        addActions(card->addActionBar());
        setFocusProxy(m_field);

        connect(m_field, &QLineEdit::returnPressed, this, [this] { this->shell().search(m_field->text()); });
        connect(m_pane, &TracePane::linkOpened, this, shell.go, Qt::QueuedConnection);
        connect(&m_loader, &Loader::failed, this, &StoryPage::showError);
    }

    Link place() const override { return m_place; }
    std::function<void()> bookmark() override {
        return [this, place = m_place] { open(place); };
    }
    void open(const Link& link) override {
        m_place = link;
        m_pane->setTrace({}, false);
        m_field->setText(toQString(subject() ? subject()->value : link.as<SearchPlace>().value_or(SearchPlace()).text));
        updateCommands();
        refreshAfterAction();
    }

private:
    std::optional<Subject> subject() const { return m_place.as<Subject>(); }

    void addActions(QBoxLayout* bar) {
        const auto hasStory = [this] { return subject() && !m_pane->trace().sections.empty(); };
        bar->addStretch();
        addCommand(
            bar, {.text = "Copy link", .run = shell().copyLink, .applies = hasStory, .changes = false, .role = "flat"});
        addCommand(bar, {.text = "Save as a page…",
                         .shortcut = "Ctrl+S",
                         .run = [this] { askToSaveTrace(shell(), this, m_pane->trace()); },
                         .applies = hasStory,
                         .changes = false,
                         .role = "flat"});
        addCommand(bar,
                   {.text = "Erase everything about it…",
                    .run = [this] { askAboutRows(shell(), this, eraseAboutAction(*subject()), targetsOf(*subject())); },
                    .applies = [this] { return subject().has_value(); }});
    }

    void refresh() override {
        // A search is too much work to do each second.
        if (!m_loader.isBusy() && !m_place.as<SearchPlace>())
            refreshAfterAction();
    }

    void refreshAfterAction() override {
        if (!m_place)
            return m_loader.loadRows(SubjectKindsQuery{},
                                     [this](const std::vector<SubjectKindRow>& kinds) { invite(kinds); });
        m_loader.load(
            [place = m_place](Reader& reader) {
                const auto search = place.as<SearchPlace>();
                return search ? matchesOf(reader, toQString(search->text))
                              : storyOf(reader, place.as<Subject>().value());
            },
            [this](const Trace& trace) {
                showError({});
                m_empty->hide();
                m_pane->show();
                m_pane->setTrace(trace, true);
                updateCommands();
            });
    }

    void invite(const std::vector<SubjectKindRow>& kinds) {
        QStringList names;
        for (const SubjectKindRow& row : kinds)
            names.append(toQString(row.kind));
        m_pane->hide();
        m_empty->show();
        if (names.isEmpty())
            m_empty->say("No event says what it is about yet",
                         "With `about` in their definitions, the events of one order or customer make one story. The "
                         "button above proposes it.");
        else
            m_empty->say("Whose story?", "Type the id of any " + names.join(" or ") + '.');
    }

    Link m_place;
    QLineEdit* m_field;
    EmptyState* m_empty;
    TracePane* m_pane;
    Loader m_loader;
};

} // namespace

PageEntry storyPage() {
    return {"stories", "Stories", makePage<StoryPage>,
            [](const Link& link) { return leadsTo<Subject>(link) || leadsTo<SearchPlace>(link); }};
}

} // namespace signalbox::console
