#pragma once

#include "signalbox/database/database.h"

#include <QByteArray>

namespace signalbox::console {

/// A file of resources/demo.
QByteArray demoResource(const QString& name);

/// On a later start only the receivers' port changes, so what the user has added stays.
void applyDemoDefinitions(const Database& database, int port);

/// "127.0.0.1:PORT". Throws if no channel leads to the demo's receivers any more.
std::string receiversAddressIn(const Json& definitions);

} // namespace signalbox::console
