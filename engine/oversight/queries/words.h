#pragma once

#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

/// How the console and the command line put things to an operator.
namespace signalbox::words {

/// "Suppressed" for duplicate_suppressed, "Not sent" for not_sent, and so on.
std::string label(std::string_view name);
/// With a capital and a full stop, as the engine's messages have neither.
std::string sentence(std::string_view text);
/// On one line, and cut after about `bytes`.
std::string shortened(std::string_view text, std::size_t bytes);

std::string count(std::int64_t number);
/// "1 event", "1,204 events". The plural is the singular and an s unless it is given.
std::string count(std::int64_t number, std::string_view singular, std::string_view plural = {});
/// "40 ms", "12 s", "3 min 5 s", "2 d 4 h".
std::string span(std::chrono::microseconds duration);

/// One field's entries of a filter: `"DE" or "NO"`, `≥ 1000`.
std::string wanted(const Json& entries);
/// A whole filter: `country "DE", and total ≥ 1000`. Empty for a filter that lets everything pass.
std::string filter(const Json& fields);

} // namespace signalbox::words
