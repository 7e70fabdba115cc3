#include "signalbox/core/digests.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

SignedRequest githubSigning(const http::Request& request) {
    return {{neededHeader(request, "X-Hub-Signature-256")},
            [&](const std::string& secret) { return "sha256=" + toHex(hmacSha256(secret, request.body)); }};
}

SourceEvent githubEvent(const http::Request& request) {
    const bool isForm = request.body.starts_with("payload=");
    Json body = http::payloadFrom(isForm ? *http::formValue(request.body, "payload") : request.body);
    return {neededHeader(request, "X-GitHub-Event", 400), neededHeader(request, "X-GitHub-Delivery", 400),
            std::move(body)};
}

} // namespace

SourceKind makeGithubSource() {
    return {"github", githubSigning, githubEvent};
}

} // namespace signalbox
