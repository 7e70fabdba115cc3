#include "signalbox/oversight/actions/effect_actions.h"
#include "ui/dialogs/channel_test_dialog.h"
#include "ui/pages/channel_table.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

std::string whoAndWhy(const EffectRow& row) {
    return row.settledBy + (row.settledBy.empty() || row.reason.empty() ? "" : ": ") + row.reason;
}

class DeliveriesPage : public ListPage<EffectFilter> {
public:
    explicit DeliveriesPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Deliveries",
                    .subtitle = "Every effect, with its attempts and the receiver's replies",
                    .icon = "deliveries",
                    .emptyTitle = "No deliveries yet",
                    .emptyText = "When a route or a workflow sends an event to a channel, it is listed here."},
                   {{&Item::createdAt, "Created", Time, 108},
                    {&Item::channel, "Channel", Text, 110},
                    {"event", &Item::subject, "Event", Text, 120, IfRoom},
                    {&Item::about, "About", Text, 130},
                    {&Item::status, "Status", Badge, 108},
                    {&Item::attempts, "Attempts", Number, 76, IfRoom},
                    {&Item::code, "Reply", Number, 60, IfRoom},
                    {"reason", whoAndWhy, "Who and why", Text, 120}}),
          m_channels(makeTable("Channels by status", channelColumns())), m_card(new Card), m_loader(session().reads()) {
        m_card->body()->setContentsMargins(0, theme::tight, 0, theme::tight);
        m_card->body()->addWidget(m_channels);
        addAboveFilters(m_card);
        m_card->hide();
        leadToChannels(*m_channels, shell);

        filters().addNames(&EffectFilter::channel, "Channel", NameKind::Channel);
        filters().addChoice(&EffectFilter::status, "Status");
        filters().addPeriod();
        filters().addReplyCode();
        addSearch("Text in payload or reply");
        filters().beginLesser();
        filters().addNames(&EffectFilter::name, "Event name", NameKind::Event);
        filters().addNames(&EffectFilter::task, "Task", NameKind::Task);
        copies(&Item::effectKey);

        addCommand(header(), {.text = "Send a test message…",
                              .shortcut = "T",
                              .run = [this] { askToTestChannel(this->shell(), this, chosenChannel()); },
                              .applies = [this] { return m_channels->records().rowCount() > 0; }});
        addBulkCommand({"Reopen…", "U"}, reopenAction());
        addBulkCommand({"Redeliver…"}, redeliverAction());
        addBulkCommand({"Discard…", "X"}, discardEffectsAction());
        addBulkCommand({"Retry failed…", "R"}, retryEffectsAction());
    }

private:
    std::string chosenChannel() const {
        if (const auto selected = m_channels->current())
            return selected->name;
        return filter().channel.value_or(current().value_or(Item()).channel);
    }

    void refresh() override {
        ListPage::refresh();
        if (!m_loader.isBusy())
            loadChannels();
    }

    void refreshAfterAction() override {
        ListPage::refreshAfterAction();
        loadChannels();
    }

    void loadChannels() {
        m_loader.loadRows(ChannelsQuery{}, [this](const std::vector<ChannelRow>& channels) {
            m_channels->setRows(channels);
            m_channels->setFixedHeight((std::min(static_cast<int>(channels.size()), 4) + 1) * theme::rowHeight + 1);
            m_card->setVisible(!channels.empty());
            updateCommands();
        });
    }

    Table<ChannelRow>* m_channels;
    Card* m_card;
    Loader m_loader;
};

} // namespace

PageEntry deliveriesPage() {
    const auto shows = [](const Link& link) {
        return leadsTo<EffectFilter>(link) && !link.as<EffectFilter>()->isForAmbiguous();
    };
    return {"deliveries", "Deliveries", makePage<DeliveriesPage>, shows};
}

} // namespace signalbox::console
