#pragma once

// The whole public API.

#include "signalbox/core/errors.h"
#include "signalbox/database/migrations.h"
#include "signalbox/definitions/definitions.h"
#include "signalbox/definitions/event_definition.h"
#include "signalbox/effects/delivery_actions.h"
#include "signalbox/effects/effect_ledger.h"
#include "signalbox/events/client.h"
#include "signalbox/maintenance/maintenance.h"
#include "signalbox/rehearsal/rehearsal.h"
#include "signalbox/replay/replay.h"
#include "signalbox/tasks/queue_actions.h"
#include "signalbox/tasks/task.h"
#include "signalbox/worker/worker.h"
