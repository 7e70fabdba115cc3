#pragma once

namespace signalbox {

/// How many files and sockets this process may have open, and at most a million.
int descriptorLimit();
/// Raises that as far as the process is allowed to. It is for a program to decide, never for the library.
void raiseDescriptorLimit();

} // namespace signalbox
