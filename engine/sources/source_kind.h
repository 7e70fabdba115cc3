#pragma once

#include "signalbox/http/message.h"

#include <functional>

namespace signalbox {

/// One provider's request, as far as its signature goes.
struct SignedRequest {
    std::vector<std::string> signatures;
    /// What one of them must be.
    std::function<std::string(const std::string& secret)> expected;
    std::optional<std::string> timestamp = {};
};

/// What an authentic request holds.
struct SourceEvent {
    /// The event's name, after the source's.
    std::string type = {};
    std::optional<std::string> deliveryId = {};
    Json payload = {};
    /// If the provider only asks who is there: the answer, and nothing is emitted.
    std::optional<Json> handshake = {};
};

/// One kind of source. To add one, write a file in kinds/ and list it in source_kind.cpp.
struct SourceKind {
    std::string name;
    SignedRequest (*signing)(const http::Request& request);
    SourceEvent (*event)(const http::Request& request);
};

/// Throws InvalidInput, with the nearest name, if there is none.
const SourceKind& sourceKindNamed(std::string_view name);

/// Throws a Refusal with `status` if it is missing.
std::string neededHeader(const http::Request& request, const std::string& name, int status = 401);
/// Throws InvalidInput unless the part of the body that is called `name` is text.
std::string neededText(const Json& value, const std::string& name);

} // namespace signalbox
