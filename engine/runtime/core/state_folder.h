#pragma once

#include <filesystem>
#include <string_view>

namespace signalbox {

/// Where a worker keeps what must outlast it: $STATE_DIRECTORY, or else `signalbox` under $XDG_STATE_HOME or
/// ~/.local/state. It may not exist yet. Throws Error if none of these is set.
std::filesystem::path stateFolder();

/// Creates the folder and those above it. The folder itself is for its owner alone. Throws Error.
void makePrivateFolder(const std::filesystem::path& folder);

/// Writes a file that only its owner can read. It is on the disk whole when this returns, or else not at all.
/// Throws Error.
void writeDurably(const std::filesystem::path& path, std::initializer_list<std::string_view> parts);

/// Empty if there is no such file.
std::string contentOf(const std::filesystem::path& path);

} // namespace signalbox
