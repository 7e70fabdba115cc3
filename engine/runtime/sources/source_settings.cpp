#include "signalbox/sources/source_settings.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/path.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"
#include "signalbox/sources/source_kind.h"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

namespace signalbox {

static Json omittedPaths(const Json& omit) {
    Json paths = Json::array();
    for (const Json& item : omit.isArray() ? omit.items() : std::vector<Json>(1, omit)) {
        // A path goes through lists by itself, so the way of writing that in `filterable` is only allowed.
        const std::string path = boost::erase_all_copy(item.text(), "[]");
        if (std::ranges::count(splitPath(path), "") > 0 || path.empty() ||
            path.find_first_of("{*$[") != std::string::npos)
            throw InvalidInput("omit takes paths inside the payload, such as [commits, pull_request.body]", "omit");
        paths.push(path);
    }
    return paths;
}

Json compileSource(const Json& source) {
    if (!source.isObject())
        throw InvalidInput(R"(a source is a map with "kind" and "secret")");
    const SourceKind& kind = sourceKindNamed(source["kind"].text());
    std::vector<std::string> known{"kind", "secret", "omit"};
    known.insert(known.end(), kind.keys.begin(), kind.keys.end());
    for (const std::string& key : source.keys()) {
        if (std::ranges::count(known, key) == 0)
            throw InvalidInput("unknown key " + inQuotes(key) + suggestion(key, known), key);
    }
    const Json& secret = source["secret"];
    const Json secrets = secret.isArray() || secret.isNull() ? secret : Json::array(std::vector<Json>(1, secret));
    if (secrets.items().empty())
        throw InvalidInput("a source needs a \"secret\" to check signatures with: ${env:NAME} or ${file:PATH}",
                           "secret");
    for (const Json& reference : secrets.items())
        requireSecretReference(reference.text(), "secret");

    Json settings{{"kind", kind.name}, {"secrets", secrets}};
    if (const Json* omit = source.find("omit"))
        settings.set("omit", omittedPaths(*omit));
    if (kind.compile)
        kind.compile(source, settings);
    return settings;
}

} // namespace signalbox
