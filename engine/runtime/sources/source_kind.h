#pragma once

#include "signalbox/http/message.h"

#include <functional>
#include <optional>

namespace signalbox {

/// One provider's request, as far as its signature goes.
struct SignedRequest {
    std::vector<std::string> signatures;
    /// What one of them must be.
    std::function<std::string(const std::string& secret)> expected;
    std::optional<std::string> timestamp = {};
};

/// What an authentic request, or one item of it, holds.
struct SourceEvent {
    /// The event's name, after the source's.
    std::string type = {};
    std::optional<std::string> deliveryId = {};
    Json payload = {};
    /// If the provider only asks who is there: the answer, and nothing is emitted.
    std::optional<Json> handshake = {};
};

/// An authentic request, without the headers that carry credentials, and its body as JSON.
struct SourceDelivery {
    const http::Request& request;
    Json body;
    const Json& settings;
};

/// One kind of source. To add one, write a file in kinds/ and list it in source_kind.cpp.
struct SourceKind {
    std::string name;
    std::string summary;
    SignedRequest (*signing)(const http::Request& request, const Json& settings);
    /// Throws InvalidInput.
    std::vector<SourceEvent> (*events)(SourceDelivery delivery);
    /// The headers that tell two deliveries with the same body apart.
    std::vector<std::string> (*tellingHeaders)(const Json& settings) = nullptr;
    /// The JSON text in a body that is not always that. Throws InvalidInput.
    std::string (*jsonText)(const http::Request& request) = nullptr;
    /// Its own settings, and what checks them and adds them to those that are stored.
    std::vector<std::string> keys = {};
    void (*compile)(const Json& written, Json& settings) = nullptr;
    /// Whether the provider would show a body to its user, or take any status but 200 for a failure.
    bool (*wantsEmptyAnswer)(const http::Request& request) = nullptr;
};

const std::vector<SourceKind>& sourceKinds();
/// Throws InvalidInput, with the nearest name, if there is none.
const SourceKind& sourceKindNamed(std::string_view name);

/// Throws a Refusal with 401 if it is missing.
std::string credentialHeader(const http::Request& request, const std::string& name);
/// These throw InvalidInput unless the header, or the part of the body that is called `name`, is text.
std::string neededHeader(const http::Request& request, const std::string& name);
std::string neededText(const Json& value, const std::string& name);

/// The type of an event whose sender gives none.
inline constexpr const char* defaultEventType = "event";

} // namespace signalbox
