#include "app/demo/demo.h"
#include "app/demo/receiver_log.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

class ReceiverPage : public ListPage<ReceivedFilter> {
public:
    explicit ReceiverPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Demo receiver",
                    .subtitle = "The receivers' own log. Replay an event, and see that nothing comes twice.",
                    .icon = "received",
                    .emptyTitle = "Nothing has arrived yet",
                    .emptyText = "Each request that reaches the demo's receivers is listed here."},
                   {{&Item::at, "Arrived", Time, 108},
                    {&Item::channel, "Receiver", Text, 124},
                    {&Item::messageId, "webhook-id", Code, 156},
                    {&Item::handling, "It then", Badge, 100},
                    {&Item::times, "Times seen", Number, 88},
                    {&Item::body, "Body", Code, 240, IfRoom}}) {
        filters().addText(&ReceivedFilter::text, "Id or text in the body");
        copies(&Item::messageId);
    }
};

} // namespace

PageEntry receiverPage() {
    return {"received", "Demo receiver", makePage<ReceiverPage>, leadsTo<ReceivedFilter>};
}

} // namespace signalbox::console
