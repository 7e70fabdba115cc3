#include "signalbox/core/hashes.h"
#include "signalbox/sources/source_kind.h"

namespace signalbox {
namespace {

SignedRequest githubSigning(const http::Request& request, const Json& /*settings*/) {
    return {{credentialHeader(request, "X-Hub-Signature-256")},
            [&](const std::string& secret) { return "sha256=" + toHex(hmacSha256(secret, request.body)); }};
}

std::string githubJson(const http::Request& request) {
    return request.body.starts_with("payload=") ? http::formValue(request.body, "payload").value_or("") : request.body;
}

std::vector<SourceEvent> githubEvents(SourceDelivery delivery) {
    return {{neededHeader(delivery.request, "X-GitHub-Event"), neededHeader(delivery.request, "X-GitHub-Delivery"),
             std::move(delivery.body)}};
}

std::vector<std::string> githubHeaders(const Json& /*settings*/) {
    return {"x-github-event", "x-github-delivery"};
}

} // namespace

SourceKind makeGithubSource() {
    return {"github", "A GitHub webhook.", githubSigning, githubEvents, githubHeaders, githubJson};
}

} // namespace signalbox
