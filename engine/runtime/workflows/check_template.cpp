#include "signalbox/workflows/check_template.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"
#include "signalbox/events/schema/schema_parts.h"

#include <algorithm>

namespace signalbox {
namespace {

/// It is enough that one of the events has it.
void checkPayloadPath(const YamlNode& node, const std::string& path, const std::vector<std::string>& inPayload,
                      const Json& names, const Json& events) {
    std::optional<UndeclaredKey> missing;
    bool isExcluded = true;
    std::vector<std::string> checked;
    for (const Json& name : names.items()) {
        missing = undeclaredKey(events[checked.emplace_back(name.text())]["schema"], inPayload);
        if (!missing)
            return;
        isExcluded = isExcluded && missing->isExcluded;
    }
    if (!missing)
        return;
    const auto dotted = std::ranges::find_if(missing->declared, [&](const std::string& key) {
        return key.starts_with(missing->key + '.') && path.find(key) != std::string::npos;
    });
    const std::string hint = dotted == missing->declared.end()
                                 ? suggestion(missing->key, missing->declared)
                                 : ": a key with a dot is quoted, as in \"" + *dotted + '"';
    const std::string message = "the schema of " + joined(checked, " or ") + " has no " + inQuotes(missing->key) +
                                " for " + inQuotes(path) + hint;
    isExcluded ? node.complain(message) : node.warn(message);
}

} // namespace

Json eventShape(const Json& names) {
    return {{"id", {}}, {"name", {}}, {"payload", names}, {"metadata", {}}, {"emitted_at", {}}};
}

void checkScopePath(const YamlNode& node, const std::string& path, const ScopeShape& scope) {
    const Json* shape = &scope.names;
    const std::vector<std::string> keys = splitPath(path);
    for (auto key = keys.begin(); key != keys.end() && !shape->isNull(); shape = shape->find(*key++)) {
        if (shape->isArray())
            return checkPayloadPath(node, path, {key, keys.end()}, *shape, *scope.events);
        if (!shape->find(*key))
            return node.complain((shape == scope.names.find("steps") ? "there is no earlier step " : "there is no ") +
                                 inQuotes(*key) + " for " + inQuotes(path) + suggestion(*key, shape->keys()));
    }
}

void checkKeyTemplate(YamlNode& node, const ScopeShape& scope) {
    const std::string& source = node.text();
    checkTemplate(node, scope);
    if (!hasPlaceholder(source))
        node.complain(inQuotes(node.key) +
                      " needs a placeholder, such as \"{{event.payload.id}}\", or all would be alike");
    for (auto at = source.find("{{"); at != std::string::npos; at = source.find("{{", at + 2)) {
        if (!lonePlaceholder(source.substr(at, source.find("}}", at) + 2 - at)))
            return node.complain(inQuotes(node.key) + " takes plain placeholders, and no section or comment");
    }
}

void checkTemplate(const YamlNode& node, const ScopeShape& scope) {
    for (const YamlNode& child : node.children)
        checkTemplate(child, scope);
    if (!node.value.isString())
        return;
    std::vector<std::string> paths;
    try {
        paths = templatePaths(node.value.text());
    } catch (const InvalidInput& error) {
        node.complain(error.what());
    }
    for (const std::string& path : paths)
        checkScopePath(node, path, scope);
}

} // namespace signalbox
