#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/effects/delivery_actions.h"
#include "signalbox/tasks/queue_actions.h"

namespace signalbox {

/// Who acts, and their way to the engine. For one who only reads, it leads to nothing that changes.
class Operator {
public:
    enum class Access { ReadWrite, ReadOnly };

    Operator(Database database, std::string name, Access access = Access::ReadWrite)
        : m_database(std::move(database)), m_name(std::move(name)), m_access(access) {}

    const std::string& name() const { return m_name; }
    /// For previews and dry runs.
    const Database& forReading() const { return m_database; }
    const Database& forWriting() const {
        if (m_access == Access::ReadOnly)
            throw PermissionDenied("this connection is read-only");
        return m_database;
    }
    DeliveryActions deliveries() const { return {forWriting(), m_name}; }
    QueueActions queues() const { return {forWriting(), m_name}; }

private:
    Database m_database;
    std::string m_name;
    Access m_access;
};

} // namespace signalbox
