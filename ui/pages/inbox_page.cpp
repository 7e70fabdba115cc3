#include "signalbox/oversight/actions/effect_actions.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

class InboxPage : public ListPage<InboxFilter> {
public:
    explicit InboxPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Inbox",
                    .subtitle = "Alerts that were sent to this console",
                    .icon = "inbox",
                    .emptyTitle = "The inbox is empty",
                    .emptyText = "Route an event to a channel of kind in_app, and its alerts arrive here."},
                   {{&Item::createdAt, "Arrived", Time, 108},
                    {&Item::state, "State", Badge, 84},
                    {&Item::message, "Message", Text, 380},
                    {&Item::channel, "Channel", Text, 90, IfRoom}}) {
        filters().addChoice(&InboxFilter::status, "State");
        filters().addNames(&InboxFilter::channel, "Channel", NameKind::Channel);
        filters().addPeriod();
        addSearch("Text in message");
        copies(&Item::message);

        addBulkCommand({"Mark unread", "U"}, markAction(InboxState::Unread));
        addBulkCommand({"Mark read", "R"}, markAction(InboxState::Read));
    }
};

} // namespace

PageEntry inboxPage() {
    return {"inbox", "Inbox", makePage<InboxPage>, leadsTo<InboxFilter>, &Pulse::unread};
}

} // namespace signalbox::console
