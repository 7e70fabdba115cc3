#pragma once

#include "tests/support/test_server.h"

namespace signalbox::test {

/// Stops `target`, and makes its data a base backup of `source`. As a standby it follows `source` once it is started.
enum class CopyAs { Backup, Standby };
void copyServer(TestServer& source, TestServer& target, CopyAs role);

} // namespace signalbox::test
