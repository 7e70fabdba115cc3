#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace signalbox {

/// These two return 32 raw bytes.
std::string sha256(std::string_view bytes);
std::string hmacSha256(std::string_view key, std::string_view bytes);
/// `algorithm` is OpenSSL's name, such as "sha1".
std::string hmac(const std::string& algorithm, std::string_view key, std::string_view bytes);

/// Takes the same time wherever the two differ.
bool equalSecrets(std::string_view one, std::string_view other);

std::string toBase64(std::string_view bytes);
/// None if it is not base64. The padding is optional.
std::optional<std::string> fromBase64(std::string_view text);
std::string toHex(std::string_view bytes);

} // namespace signalbox
