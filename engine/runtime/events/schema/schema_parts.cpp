#include "signalbox/events/schema/schema_parts.h"

#include "signalbox/core/text.h"
#include "signalbox/http/message.h"

#include <algorithm>

namespace signalbox {
namespace {

void collectParts(const Json& root, const Json& schema, SchemaParts& parts) {
    if (std::ranges::find(parts, &schema) != parts.end())
        return;
    parts.push_back(&schema);
    if (const std::string& reference = schema["$ref"].text(); reference.starts_with('#')) {
        const Json* target = &root;
        for (const std::string& key : splitAt('#' + pointerOfReference(reference), '/'))
            target = key == "#" ? target : &(*target)[key];
        collectParts(root, *target, parts);
    }
    for (const char* combination : {"allOf", "anyOf", "oneOf"}) {
        for (const Json& branch : schema[combination].items())
            collectParts(root, branch, parts);
    }
}

bool expectsOtherKeys(const Json* part) {
    const Json* others = part->find("additionalProperties");
    return (others && *others != Json(false)) || part->find("patternProperties") || part->find("if");
}

} // namespace

std::string pointerOfReference(const std::string& reference) {
    return http::percentDecoded(reference.substr(1));
}

SchemaParts partsOf(const Json& root) {
    SchemaParts parts;
    collectParts(root, root, parts);
    return parts;
}

SchemaParts partsBelow(const Json& root, const SchemaParts& parts,
                       const std::function<const Json*(const Json&)>& below) {
    SchemaParts inner;
    for (const Json* part : parts) {
        if (const Json* found = below(*part))
            collectParts(root, *found, inner);
    }
    return inner;
}

std::vector<std::string> propertiesOf(const SchemaParts& parts) {
    std::vector<std::string> names;
    for (const Json* part : parts)
        std::ranges::copy((*part)["properties"].keys(), std::back_inserter(names));
    return names;
}

std::optional<UndeclaredKey> undeclaredKey(const Json& root, const std::vector<std::string>& path) {
    SchemaParts parts = partsOf(root);
    for (const std::string& key : path) {
        const bool isIndex = key.find_first_not_of("0123456789") == std::string::npos;
        const SchemaParts inner = partsBelow(root, parts, [&](const Json& part) {
            const Json* property = part["properties"].find(key);
            return property || !isIndex ? property : part.find("items");
        });
        if (inner.empty()) {
            const std::vector<std::string> declared = propertiesOf(parts);
            if (declared.empty() || std::ranges::any_of(parts, expectsOtherKeys))
                return std::nullopt;
            return UndeclaredKey{key, declared, std::ranges::all_of(parts, [](const Json* part) {
                                     return !part->find("properties") || part->find("additionalProperties");
                                 })};
        }
        parts = inner;
    }
    return std::nullopt;
}

} // namespace signalbox
