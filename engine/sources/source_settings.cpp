#include "signalbox/sources/source_settings.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

#include <algorithm>

namespace signalbox {

Json compileSource(const Json& source) {
    if (!source.isObject())
        throw InvalidInput(R"(a source is a map with "kind" and "secret")");
    for (const std::string& key : source.keys()) {
        if (key != "kind" && key != "secret")
            throw InvalidInput("unknown key " + inQuotes(key) + suggestion(key, {"kind", "secret"}), key);
    }
    const std::string& kind = sourceKindNamed(source["kind"].text()).name;

    const Json& secret = source["secret"];
    const Json secrets = secret.isArray() || secret.isNull() ? secret : Json::array(std::vector<Json>(1, secret));
    if (secrets.items().empty())
        throw InvalidInput("a source needs a \"secret\" to check signatures with: ${env:NAME} or ${file:PATH}",
                           "secret");
    for (const Json& reference : secrets.items())
        requireSecretReference(reference.text(), "secret");
    return {{"kind", kind}, {"secrets", secrets}};
}

} // namespace signalbox
