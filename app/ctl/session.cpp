#include "app/ctl/session.h"

#include "signalbox/core/process_identity.h"
#include "signalbox/database/migrations.h"

#include <utility>

namespace signalbox::ctl {

const Database& Session::anyDatabase() {
    if (!m_database) {
        if (!m_url)
            m_private = std::make_unique<PrivateDatabase>();
        m_database.emplace(m_url ? *m_url : m_private->open());
    }
    return *m_database;
}

const Database& Session::database() {
    if (!std::exchange(m_schemaChecked, true))
        requireCurrentSchema(anyDatabase());
    return *m_database;
}

Operator Session::actor() {
    return {database(), localOperatorName()};
}

Reader& Session::reader() {
    return m_reader ? *m_reader : m_reader.emplace(database());
}

} // namespace signalbox::ctl
