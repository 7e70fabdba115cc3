#include "signalbox/workflows/check_template.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

namespace signalbox {

Json eventShape() {
    return {{"id", {}}, {"name", {}}, {"payload", {}}, {"metadata", {}}, {"emitted_at", {}}};
}

void checkScopePath(const YamlNode& node, const std::string& path, const Json& scope) {
    const Json* shape = &scope;
    for (const std::string& key : splitAt(path, '.')) {
        if (shape->isNull())
            return;
        if (!shape->find(key))
            node.fail((shape == scope.find("steps") ? "there is no earlier step " : "there is no ") + inQuotes(key) +
                      " for " + inQuotes(path) + suggestion(key, shape->keys()));
        shape = shape->find(key);
    }
}

void checkKeyTemplate(YamlNode& node, const Json& scope) {
    const std::string& source = node.text();
    checkTemplate(node, scope);
    if (!hasPlaceholder(source))
        node.fail(inQuotes(node.key) + " needs a placeholder, such as \"{{event.payload.id}}\", or all would be alike");
    for (auto at = source.find("{{"); at != std::string::npos; at = source.find("{{", at + 2)) {
        if (!lonePlaceholder(source.substr(at, source.find("}}", at) + 2 - at)))
            node.fail(inQuotes(node.key) + " takes plain placeholders, and no section or comment");
    }
}

void checkTemplate(const YamlNode& node, const Json& scope) {
    for (const YamlNode& child : node.children)
        checkTemplate(child, scope);
    if (!node.value.isString())
        return;
    std::vector<std::string> paths;
    try {
        paths = templatePaths(node.value.text());
    } catch (const InvalidInput& error) {
        node.fail(error.what());
    }
    for (const std::string& path : paths)
        checkScopePath(node, path, scope);
}

} // namespace signalbox
