#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

class DedupeHitsPage : public ListPage<DedupeHitFilter> {
public:
    explicit DedupeHitsPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Dedupe hits",
                    .subtitle = "Emits that repeated a key, and so stored nothing",
                    .icon = "dedupe_hits",
                    .emptyTitle = "No dedupe hits",
                    .emptyText = "When an event is emitted again with the same dedupe key, the repeat is dropped and "
                                 "listed here."},
                   {{&Item::hitAt, "Came", Time, 108},
                    {&Item::name, "Name", Text, 120},
                    {&Item::dedupeKey, "Dedupe key", Code, 150},
                    {"comparison", &Item::comparison, "Payload", Badge, 88},
                    {&Item::rememberedUntil, "Key kept for", Countdown, 104},
                    {&Item::firstEmittedAt, "Original", Time, 108, IfRoom}}) {
        filters().addNames(&DedupeHitFilter::name, "Event name", NameKind::Event);
        filters().addSwitch(&DedupeHitFilter::differs, "Payload", "Payload differs");
        filters().addPeriod();
        filters().addText(&DedupeHitFilter::key, "Dedupe key");
        addSearch("Text in key");
        copies(&Item::eventId);

        addItemCommand({.text = "Open the original", .shortcut = "O", .changes = false},
                       [go = shell.go](const Item& hit) { go(linkTo(hit.eventId)); });
    }
};

} // namespace

PageEntry dedupeHitsPage() {
    return {"dedupe_hits", "Dedupe hits", makePage<DedupeHitsPage>, leadsTo<DedupeHitFilter>};
}

} // namespace signalbox::console
