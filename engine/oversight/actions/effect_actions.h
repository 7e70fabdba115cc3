#pragma once

#include "signalbox/oversight/actions/bulk_action.h"
#include "signalbox/oversight/queries/effects.h"

namespace signalbox {

ListAction<EffectFilter> resolveAction(Resolution as);
/// `reply` is JSON for the steps of calls to see. Empty for none.
ListAction<EffectFilter> markDeliveredAction(const std::string& reply);
ListAction<EffectFilter> retryEffectsAction();
ListAction<EffectFilter> discardEffectsAction();
ListAction<EffectFilter> redeliverAction();
ListAction<EffectFilter> reopenAction();
ListAction<InboxFilter> markAction(InboxState as);

} // namespace signalbox
