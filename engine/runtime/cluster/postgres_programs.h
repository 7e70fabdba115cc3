#pragma once

#include <filesystem>

namespace signalbox {

/// The folder with PostgreSQL's server programs for the cluster in `dataFolder`, which need not exist yet.
/// Throws Error, saying what to install, if there is none.
std::filesystem::path findPostgresPrograms(const std::filesystem::path& dataFolder);

} // namespace signalbox
