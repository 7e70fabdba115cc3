#include "signalbox/definitions/literal_text.h"

#include "signalbox/core/template.h"
#include "signalbox/core/text.h"

#include <algorithm>

namespace signalbox {

void refusePlaceholders(const YamlNode& node, const std::string& place) {
    if (hasPlaceholder(node.value))
        node.complain(place + " takes no placeholder: " + inQuotes(node.value.text()) + " would be used as it stands");
    for (const YamlNode& child : node.children)
        refusePlaceholders(child, place);
}

void refusePlaceholdersInKeys(const YamlNode& node) {
    if (hasPlaceholder(node.key))
        node.complain("a key takes no placeholder: " + inQuotes(node.key) + " would be used as it stands");
    std::ranges::for_each(node.children, refusePlaceholdersInKeys);
}

void refuseSecrets(const YamlNode& node) {
    const std::string& text = node.value.text();
    if (text.find("${env:") != std::string::npos || text.find("${file:") != std::string::npos)
        node.complain("a secret is not filled in here, where it would be stored with the event's history. To send one, "
                      "put it in the channel's \"body\" or \"headers\"");
    std::ranges::for_each(node.children, refuseSecrets);
}

} // namespace signalbox
