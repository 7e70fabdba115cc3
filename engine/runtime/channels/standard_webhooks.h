#pragma once

#include <string>
#include <string_view>

/// Signing as the Standard Webhooks specification has it.
namespace signalbox {

/// The key in a `whsec_…` secret. The prefix is optional. Throws InvalidInput if the rest is not base64.
std::string standardWebhookKey(std::string_view secret);
/// "v1," and the base64 HMAC-SHA256 of `id.timestamp.body`.
std::string standardWebhookSignature(std::string_view key, std::string_view id, std::string_view timestamp,
                                     std::string_view body);

} // namespace signalbox
