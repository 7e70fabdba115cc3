#pragma once

#include "tests/support/test_database.h"

namespace signalbox::test {

/// The tables in which pg_dump has the text, in any case and also as bytes, with spaces between.
QString tablesWith(const Database& database, const QString& text);

} // namespace signalbox::test
