#pragma once

#include "ui/window/main_window.h"

#include <filesystem>

namespace signalbox::console {

/// Where the cluster of the private database is. It is asked for only when one is opened.
using ClusterFolder = std::function<std::filesystem::path()>;

BuiltInDatabase privateDatabase(const ClusterFolder& folder);
/// Sample traffic for the real engine, in a database beside the private one: loopback receivers, a provider that
/// redelivers, and orders that wait for payment.
BuiltInDatabase demoDatabase(const ClusterFolder& folder);

PageEntry receiverPage();
QWidget* makeIncidentPanel(const Shell& shell);

} // namespace signalbox::console
