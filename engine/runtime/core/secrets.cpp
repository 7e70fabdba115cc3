#include "signalbox/core/secrets.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/template.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>

namespace signalbox {
namespace {

constexpr std::size_t maxSecretBytes = std::size_t{64} * 1024;

struct SecretReference {
    std::size_t start;
    std::string_view whole;
    bool isFile;
    std::string_view name;
};

std::optional<SecretReference> firstSecretReference(std::string_view text) {
    auto start = text.find("${");
    // A dollar sign before a placeholder is an amount.
    while (start != std::string_view::npos && text.substr(start).starts_with("${{"))
        start = text.find("${", start + 1);
    if (start == std::string_view::npos)
        return std::nullopt;
    const auto end = text.find('}', start);
    const std::string_view whole = text.substr(start, end == std::string_view::npos ? 0 : end - start + 1);
    const bool isFile = whole.starts_with("${file:");
    if (isFile || whole.starts_with("${env:")) {
        std::string_view name = whole.substr(whole.find(':') + 1);
        name.remove_suffix(1);
        const auto fitsVariable = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
        if (!name.empty() && (isFile || std::ranges::all_of(name, fitsVariable)))
            return SecretReference{start, whole, isFile, name};
    }
    throw InvalidInput("a reference to a secret is malformed: write ${env:NAME} or ${file:PATH}");
}

std::string readSecret(const SecretReference& reference) {
    const std::string name(reference.name);
    const std::string subject = "the secret " + std::string(reference.whole);
    std::string value;
    if (reference.isFile) {
        std::error_code ignored;
        std::ifstream file;
        // Opening a pipe would block.
        if (std::filesystem::is_regular_file(name, ignored))
            file.open(name, std::ios::binary);
        if (!file.is_open())
            throw InvalidInput(subject + " is missing: there is no readable file of that name");
        value.resize(maxSecretBytes + 1);
        value.resize(file.read(value.data(), std::ssize(value)).gcount());
        if (value.size() > maxSecretBytes)
            throw TooLarge(subject + " is too large: the limit is 64 KiB");
        if (value.starts_with("\xEF\xBB\xBF"))
            value.erase(0, 3);
        value.erase(value.find_last_not_of("\r\n") + 1);
    } else if (const char* variable = std::getenv(name.c_str())) {
        value = variable;
    } else {
        throw InvalidInput(subject + " is missing: the environment variable " + name + " is not set");
    }
    if (value.empty())
        throw InvalidInput(subject + " is empty");
    return value;
}

} // namespace

bool isSecretReference(std::string_view text) {
    try {
        const auto reference = firstSecretReference(text);
        return reference && reference->whole.size() == text.size();
    } catch (const InvalidInput&) {
        return false;
    }
}

bool containsSecretReference(std::string_view text) {
    bool found = false;
    for (; const auto reference = firstSecretReference(text); found = true)
        text.remove_prefix(reference->start + reference->whole.size());
    return found;
}

void requireSecretReference(std::string_view text, const std::string& setting) {
    if (!isSecretReference(text))
        throw InvalidInput(setting + " must be written ${env:NAME} or ${file:PATH}: definitions are stored in the "
                                     "database, and a secret's value must not be",
                           setting);
}

void Redactor::add(std::string_view value, std::string_view reference) {
    constexpr std::size_t shortestPart = 8;
    if (!value.empty())
        m_secrets.push_back({std::string(value), std::string(reference)});
    for (const std::string_view separators : {"/?&=:@ \r\n", "/?&=:@ \r\n_+"}) {
        for (std::size_t start = 0; start < value.size();) {
            const std::size_t end = std::min(value.find_first_of(separators, start), value.size());
            if (end - start >= shortestPart)
                m_secrets.push_back({std::string(value.substr(start, end - start)), std::string(reference)});
            start = end + 1;
        }
    }
    std::ranges::stable_sort(m_secrets, std::greater(), [](const Secret& secret) { return secret.value.size(); });
}

std::string Redactor::redact(std::string_view text) const {
    const auto occurs = [&](const Secret& secret) { return text.find(secret.value) != std::string_view::npos; };
    if (std::ranges::none_of(m_secrets, occurs))
        return std::string(text);
    std::string clean;
    while (!text.empty()) {
        const auto secret =
            std::ranges::find_if(m_secrets, [&](const Secret& candidate) { return text.starts_with(candidate.value); });
        const bool found = secret != m_secrets.end();
        clean += found ? std::string_view(secret->reference) : text.substr(0, 1);
        text.remove_prefix(found ? secret->value.size() : 1);
    }
    return clean;
}

std::string replaceSecrets(std::string_view text, const std::function<std::string(std::string_view)>& replacement) {
    std::string replaced;
    while (const auto reference = firstSecretReference(text)) {
        replaced.append(text.substr(0, reference->start)).append(replacement(reference->whole));
        text.remove_prefix(reference->start + reference->whole.size());
    }
    return replaced.append(text);
}

std::string expandSecrets(std::string_view text, Redactor* redactor) {
    return replaceSecrets(text, [redactor](std::string_view reference) {
        std::string value = readSecret(firstSecretReference(reference).value());
        if (redactor)
            redactor->add(value, reference);
        return value;
    });
}

Json withSecrets(const Json& value, Redactor& redactor) {
    return mapStrings(value, [&](const std::string& text) { return expandSecrets(text, &redactor); });
}

} // namespace signalbox
