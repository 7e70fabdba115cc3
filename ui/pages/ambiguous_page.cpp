#include "signalbox/oversight/actions/effect_actions.h"
#include "ui/dialogs/reconcile_dialog.h"
#include "ui/pages/list_page.h"

namespace signalbox::console {
namespace {

std::string whatIsKnownOf(const EffectRow& row) {
    return row.verifyAnswer.empty() ? row.reason : "Verify: " + row.verifyAnswer;
}

class AmbiguousPage : public ListPage<EffectFilter> {
public:
    explicit AmbiguousPage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Ambiguous",
                    .subtitle = "These may or may not have arrived. Nothing is sent again until you decide.",
                    .icon = "ambiguous",
                    .emptyTitle = "Nothing needs a decision",
                    .emptyText = "When a receiver hangs up or times out after a request has left, nobody can know "
                                 "whether it arrived. Such a delivery waits here for you.",
                    .isWorklist = true},
                   {{&Item::sentAt, "Sent", Time, 108},
                    {&Item::channel, "Channel", Text, 104},
                    {"event", &Item::subject, "Event", Text, 104, IfRoom},
                    {&Item::about, "About", Text, 140},
                    {"reason", whatIsKnownOf, "What happened", Text, 180}},
                   {{.status = {EffectStatus::Ambiguous}}, Order::Ascending}) {
        filters().addNames(&EffectFilter::channel, "Channel", NameKind::Channel);
        filters().addPeriod();
        filters().addReplyCode();
        addSearch("Text in payload or reply");
        filters().beginLesser();
        filters().addNames(&EffectFilter::name, "Event name", NameKind::Event);
        filters().addNames(&EffectFilter::task, "Task", NameKind::Task);
        copies(&Item::effectKey);

        const auto channel = [this] { return filter().channel.value_or(current().value_or(Item()).channel); };
        addCommand(header(), {.text = "Reconcile with a log…",
                              .shortcut = "R",
                              .run = [=, this] { askToReconcile(this->shell(), this, channel()); },
                              .changes = false,
                              .role = "primary"});
        takeLogsDroppedOn(shell, this, channel);
        addBulkCommand({"Discard…", "X"}, resolveAction(Resolution::Discard));
        addBulkCommand({"Send again…", "S"}, resolveAction(Resolution::Resend));
        addBulkCommand({"Mark delivered…", "D"}, resolveAction(Resolution::Delivered));
    }
};

} // namespace

PageEntry ambiguousPage() {
    const auto shows = [](const Link& link) {
        return leadsTo<EffectFilter>(link) && link.as<EffectFilter>()->isForAmbiguous();
    };
    return {"ambiguous", "Ambiguous", makePage<AmbiguousPage>, shows, &Pulse::ambiguous, Tone::Warning};
}

} // namespace signalbox::console
