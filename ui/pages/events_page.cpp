#include "signalbox/oversight/actions/event_actions.h"
#include "ui/dialogs/definition_forms.h"
#include "ui/dialogs/emit_dialog.h"
#include "ui/dialogs/erase_dialog.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/pages/list_page.h"
#include "ui/widgets/histogram_bar.h"

namespace signalbox::console {
namespace {

Cell repeatsOf(const EventRow& row) {
    return row.repeats > 0 ? Cell(row.repeats) : Cell();
}

std::string gistOf(const EventRow& row) {
    return row.about.empty() ? row.payload.text : row.about + "  " + row.payload.text;
}

class EventsPage : public ListPage<EventFilter> {
public:
    explicit EventsPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Events",
                    .subtitle = "Select one to see all that happened to it",
                    .icon = "events",
                    .emptyTitle = "No events yet",
                    .emptyText = "Events appear here as they are emitted: from SQL, C++, HTTP, signalboxctl or the "
                                 "Emit button."},
                   {{&Item::emittedAt, "Emitted", Time, 108},
                    {&Item::name, "Name", Text, 120},
                    {&Item::outcome, "Outcome", Badge, 116},
                    {"payload", gistOf, "About", Code, 228},
                    {&Item::dedupeKey, "Dedupe key", Code, 120, IfRoom},
                    {"repeats", repeatsOf, "Repeats", Number, 72, IfRoom}}),
          m_histogram(new HistogramBar(session())) {
        addAboveTable(m_histogram);
        connect(m_histogram, &HistogramBar::timeChosen, &filterBar(), &FilterBar::setPeriod);
        filters().addNames(&EventFilter::name, "Event name", NameKind::Event);
        filters().addPeriod();
        filters().addChoice(&EventFilter::status, "Outcome");
        addSearch("Text in payload");
        filters().addText(&EventFilter::key, "Dedupe key");
        filters().beginLesser();
        filters().addNames(&EventFilter::channel, "Channel", NameKind::Channel);
        filters().addReplyCode();
        filters().addNames(&EventFilter::task, "Task", NameKind::Task);

        const auto name = [this] { return toQString(filter().name.value_or(current().value_or(Item()).name)); };
        addCommand(header(), {.text = "Import…", .run = [=, this] { askToImport(this->shell(), this, name()); }});
        addCommand(header(), {.text = "Emit…",
                              .shortcut = "Ctrl+E",
                              .run = [=, this] { askToEmit(this->shell(), this, name()); },
                              .role = "primary"});
        addBulkCommand({.text = "Dispatch again…", .hiddenUnlessItApplies = true}, retryDispatchAction());
        addBulkCommand({.text = "Discard…", .hiddenUnlessItApplies = true}, discardDispatchAction());
        addItemCommand({.text = "Route events like this one…", .hiddenUnlessItApplies = true},
                       [this](const Item& row) { askToRoute(this->shell(), this, toQString(row.name), row.id); });
        addRowCommand({.text = "Erase a field…",
                       .run = [this] { askToEraseField(this->shell(), this, chosenField(), filter(), chosenRows()); },
                       .applies = [this] { return isForAllMatching() || !selection().isEmpty(); },
                       .role = "flat"});
        // For the events that a channel did not get, the replay is to that channel.
        addBulkCommand({"Replay…", "R"}, replayAction(), [this] {
            return replayAction(filter().status == std::vector{EventOutcome::NotDelivered} ? filter().channel
                                                                                           : std::nullopt)
                .action;
        });
    }

private:
    std::vector<EventRow> chosenRows() const {
        return isForAllMatching() ? std::vector<EventRow>() : itemsOf<EventRow>(selection());
    }

    void takeQuery() override { m_histogram->setQuery(query()); }

    void refresh() override {
        ListPage::refresh();
        m_histogram->refresh();
    }

    HistogramBar* m_histogram;
};

} // namespace

PageEntry eventsPage() {
    return {"events", "Events", makePage<EventsPage>, leadsTo<EventFilter>};
}

} // namespace signalbox::console
