#pragma once

#include "signalbox/channels/attempt.h"
#include "signalbox/core/json.h"

namespace signalbox {

/// These take a map of texts, and return it checked and with its defaults. They throw InvalidInput.
Json compileOauth2(const Json& written);
Json compileClientCertificate(const Json& written);

/// Throws InvalidInput if this process cannot read one of the files that the settings name.
void requireReadableFiles(const Json& settings);

/// Gives a request what its channel shows to be let in: a certificate, a login or the way to an access token.
/// `settings` has its secrets filled in.
void addCredentials(const Json& settings, Request& request);

/// Throws InvalidInput if any string in `settings` refers to the worker's own connection or token.
void refuseWorkersOwnSecrets(const Json& settings);

} // namespace signalbox
