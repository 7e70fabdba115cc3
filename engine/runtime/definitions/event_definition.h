#pragma once

#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <map>
#include <optional>

namespace signalbox {

struct FilterableField {
    /// A top-level field, under its own name.
    FilterableField(const char* name) : alias(name), path{name} {}
    /// `dottedPath` is such as "customer.country", or "labels[].name" for that of any element of a list.
    FilterableField(std::string alias, std::string_view dottedPath);
    FilterableField(std::string alias, std::vector<std::string> path)
        : alias(std::move(alias)), path(std::move(path)) {}

    std::string alias;
    std::vector<std::string> path;
};

struct EventDefinition {
    std::string name;
    /// A JSON Schema (draft 7), or null for none. It gives the filterable fields their types.
    Json schema = {};
    std::vector<FilterableField> filterable = {};
    /// How long after dispatch a dedupe key is remembered at least. A day by default.
    std::optional<Duration> dedupeWindow = {};
    std::optional<Duration> retention = {};
    /// What its events are about, such as {"order", "invoice.orderId"}: each kind of thing with the path of its id.
    std::map<std::string, std::string> about = {};
};

/// The form that the database stores. Throws InvalidInput, whose field is a JSON Pointer that begins
/// "/schema", "/filterable" or "/about".
Json compileEvent(const EventDefinition& event);

} // namespace signalbox
