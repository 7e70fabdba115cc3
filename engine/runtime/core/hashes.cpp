#include "signalbox/core/hashes.h"

#include "signalbox/core/errors.h"

#include <boost/algorithm/hex.hpp>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

namespace signalbox {
namespace {

const unsigned char* bytesOf(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* bufferOf(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

/// Fetched once: OpenSSL 3 would otherwise look the algorithm up for every message.
const EVP_MD* sha256Algorithm() {
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    return algorithm;
}

std::string hmacWith(const EVP_MD* algorithm, std::string_view key, std::string_view bytes) {
    std::string digest(EVP_MAX_MD_SIZE, '\0');
    unsigned int length = 0;
    if (!HMAC(algorithm, key.data(), static_cast<int>(key.size()), bytesOf(bytes), bytes.size(), bufferOf(digest),
              &length))
        throw Error("OpenSSL cannot compute an HMAC");
    digest.resize(length);
    return digest;
}

} // namespace

std::string sha256(std::string_view bytes) {
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    if (EVP_Digest(bytes.data(), bytes.size(), bufferOf(digest), nullptr, sha256Algorithm(), nullptr) != 1)
        throw Error("OpenSSL cannot compute SHA-256");
    return digest;
}

std::string hmacSha256(std::string_view key, std::string_view bytes) {
    return hmacWith(sha256Algorithm(), key, bytes);
}

std::string hmac(const std::string& algorithm, std::string_view key, std::string_view bytes) {
    return hmacWith(EVP_get_digestbyname(algorithm.c_str()), key, bytes);
}

bool equalSecrets(std::string_view one, std::string_view other) {
    const std::string first = sha256(one);
    return CRYPTO_memcmp(first.data(), sha256(other).data(), first.size()) == 0;
}

std::string toBase64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(EVP_EncodeBlock(bufferOf(text), bytesOf(bytes), static_cast<int>(bytes.size())));
    return text;
}

std::optional<std::string> fromBase64(std::string_view text) {
    std::string digits(text.substr(0, text.find_last_not_of('=') + 1));
    const std::size_t length = digits.size() * 3 / 4;
    const bool wellFormed = digits.size() % 4 != 1 && digits.find_first_of("= \t\r\n") == digits.npos;
    digits.append((4 - digits.size() % 4) % 4, '=');
    std::string bytes(digits.size(), '\0');
    if (!wellFormed || EVP_DecodeBlock(bufferOf(bytes), bytesOf(digits), static_cast<int>(digits.size())) < 0)
        return std::nullopt;
    bytes.resize(length);
    return bytes;
}

std::string toHex(std::string_view bytes) {
    return boost::algorithm::hex_lower(std::string(bytes));
}

} // namespace signalbox
