#pragma once

#include "signalbox/core/json.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace signalbox {

/// Whether `text` is one `${env:NAME}` or `${file:PATH}` and nothing else.
bool isSecretReference(std::string_view text);
/// Whether `text` has a reference anywhere in it. Throws InvalidInput if one is malformed.
bool containsSecretReference(std::string_view text);
/// Throws InvalidInput, with `setting` as its field and without repeating `text`, unless it is one reference.
void requireSecretReference(std::string_view text, const std::string& setting);

/// Takes the values of secrets out of text that is about to be stored, logged or shown.
class Redactor {
public:
    /// Also hides the long parts of `value`: an error page may repeat only the path of a secret URL.
    void add(std::string_view value, std::string_view reference);
    std::string redact(std::string_view text) const;

private:
    struct Secret {
        std::string value;
        std::string reference;
    };
    /// Longest first.
    std::vector<Secret> m_secrets;
};

/// Replaces each reference by what `replacement` makes of it.
std::string replaceSecrets(std::string_view text, const std::function<std::string(std::string_view)>& replacement);

/// Replaces each reference by its value, and tells `redactor` of it. A file's last line break is dropped.
/// Throws InvalidInput, naming the reference, if this process cannot read one or it is empty.
std::string expandSecrets(std::string_view text, Redactor* redactor = nullptr);

/// The same for every string inside `value`.
Json withSecrets(const Json& value, Redactor& redactor);

} // namespace signalbox
