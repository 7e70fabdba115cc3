#pragma once

#include "signalbox/events/client.h"
#include "tests/engine/effects/delivery_rig.h"
#include "tests/support/engine_helpers.h"
#include "tests/support/receiver.h"

#include <QRegularExpression>

namespace signalbox::test {

/// From a definitions file through a whole worker to one receiver.
struct RoutedRig : DeliveryRig {
    /// URL in the text stands for the receiver.
    void define(const QString& yaml) const {
        applyText(*this, QString(yaml).replace(QRegularExpression("\\bURL\\b"), qt(receiver.url(""))).toStdString());
    }
    QString refusalOf(const QString& yaml) const {
        return errorOf<InvalidInput>([&] { define(yaml); });
    }
    EventId happen(const std::string& name, const std::string& payload = "{}") const {
        return Client(*this).emitEvent(name, Json::parse(payload)).id;
    }
    void drain() const { Worker(*this).drain(); }

    void pass(Duration span) const {
        advanceClock(span);
        drain();
    }
    /// Of each execution in order: its result, its error or its state.
    QString endings(const std::string& task) const {
        return text("select string_agg(coalesce(result::text, error, state), ' | ' order by created_at, id) from "
                    "signalbox.executions"
                    " where task = $1",
                    task);
    }
    /// Of the effects that are not a replay's, in order, with spaces between.
    QString statuses() const {
        return text("select string_agg(status, ' ' order by id) from signalbox.effects where replay_id is null");
    }
    /// What the receiver has got at a path of each JSON body, with spaces between.
    QString received(std::string_view path) const;

    Receiver receiver;
};

} // namespace signalbox::test
