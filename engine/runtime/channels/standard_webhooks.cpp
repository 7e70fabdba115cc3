#include "signalbox/channels/standard_webhooks.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"

namespace signalbox {

std::string standardWebhookKey(std::string_view secret) {
    std::string key = fromBase64(secret.substr(secret.starts_with("whsec_") ? 6 : 0)).value_or("");
    if (key.empty())
        throw InvalidInput("the signing secret is not whsec_ followed by base64", "secret");
    return key;
}

std::string standardWebhookSignature(std::string_view key, std::string_view id, std::string_view timestamp,
                                     std::string_view body) {
    std::string content(id);
    content.append(".").append(timestamp).append(".").append(body);
    return "v1," + toBase64(hmacSha256(key, content));
}

} // namespace signalbox
