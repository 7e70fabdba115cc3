#include "signalbox/channels/access_tokens.h"

#include "signalbox/channels/channel_kind.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"

#include <algorithm>
#include <utility>

namespace signalbox {
namespace {

/// Empty if the reply is a token.
std::string problemWithToken(const Reply& reply, const Json& answer) {
    if (reply.code == 0)
        return reply.error.substr(0, reply.error.rfind(';'));
    const std::string answered = "token_url answered HTTP " + std::to_string(reply.code);
    if (reply.code / 100 != 2) {
        std::vector<std::string> parts{answered, answer["error"].text(), answer["error_description"].text()};
        std::erase(parts, "");
        return joined(parts, ": ");
    }
    const std::string& token = answer["access_token"].text();
    const auto fitsAHeader = [](unsigned char letter) { return letter > ' ' && letter <= '~'; };
    return !token.empty() && std::ranges::all_of(token, fitsAHeader) ? "" : answered + " without a usable access_token";
}

/// A little before its end, so that it does not run out on the way. Without one it is kept until it is refused.
SendClock::time_point lastUseOfToken(const Json& answer) {
    // Some servers send the number as a string.
    const std::string& seconds = answer["expires_in"].text();
    const auto life = Json::isNumberText(seconds) ? secondsToWait(Json::number(seconds)) : std::nullopt;
    return life ? SendClock::now() + *life - std::min<Duration>(*life / 10, std::chrono::seconds(30))
                : SendClock::time_point::max();
}

FinishedTransfer withoutAToken(std::int64_t number, const std::string& problem, std::optional<Duration> retryAfter) {
    FinishedTransfer finished{number, {}};
    finished.reply.error = "no access token: " + problem + "; nothing was sent";
    finished.reply.retryAfter = retryAfter;
    return finished;
}

} // namespace

void AccessTokens::start(Transfer transfer) {
    const Request& asking = *transfer.request.tokenRequest;
    std::string credentials =
        sha256(joined({asking.url, asking.body, joined(asking.headers), asking.certificate.file}, "\n"));
    const std::int64_t number = transfer.number;
    sendOrWait(m_requests.emplace(number, Authorized{std::move(transfer), std::move(credentials)}).first->second);
}

void AccessTokens::sendOrWait(Authorized& request) {
    Grant& grant = m_grants[request.credentials];
    if (!grant.token.empty() && SendClock::now() < grant.goodUntil)
        return sendWithToken(request, grant.token);
    if (const auto left = grant.refusedUntil - SendClock::now(); left > Duration(0)) {
        m_refused.push_back(
            withoutAToken(request.transfer.number, "token_url has asked to wait", std::chrono::ceil<Duration>(left)));
        m_requests.erase(m_refused.back().number);
        return;
    }
    grant.waiting.push_back(request.transfer.number);
    if (grant.waiting.size() > 1)
        return;
    m_fetches.emplace(--m_lastFetch, request.credentials);
    m_send({m_lastFetch, *request.transfer.request.tokenRequest,
            std::make_shared<LeaseEnd>(SendClock::time_point::max())});
}

void AccessTokens::sendWithToken(Authorized& request, const std::string& token) {
    request.token = token;
    Transfer transfer = request.transfer;
    transfer.request.headers.push_back("Authorization: Bearer " + token);
    m_send(std::move(transfer));
}

void AccessTokens::take(FinishedTransfer finished, std::vector<FinishedTransfer>& ended) {
    if (const auto fetch = m_fetches.extract(finished.number))
        return takeToken(fetch.mapped(), finished.reply, ended);
    if (const auto found = m_requests.find(finished.number); found != m_requests.end()) {
        Authorized& request = found->second;
        if (finished.reply.code == 401 && !std::exchange(request.wasRenewed, true)) {
            // Another request may have renewed it since.
            if (std::string& current = m_grants[request.credentials].token; current == request.token)
                current.clear();
            return sendOrWait(request);
        }
        Redactor redactor;
        redactor.add(request.token, "[access token]");
        finished.reply.body = redactor.redact(finished.reply.body);
        m_requests.erase(found);
    }
    ended.push_back(std::move(finished));
}

void AccessTokens::takeRefused(std::vector<FinishedTransfer>& ended) {
    std::ranges::move(m_refused, std::back_inserter(ended));
    m_refused.clear();
}

void AccessTokens::takeToken(const std::string& credentials, const Reply& reply, std::vector<FinishedTransfer>& ended) {
    const Json answer = replyJson(reply);
    const std::string problem = problemWithToken(reply, answer);
    const Grant before = std::exchange(m_grants[credentials], {});
    if (problem.empty())
        m_grants[credentials] = {answer["access_token"].text(), lastUseOfToken(answer), {}};
    else if (reply.retryAfter)
        m_grants[credentials].refusedUntil =
            SendClock::now() + std::min<Duration>(*reply.retryAfter, std::chrono::hours(1));
    for (const std::int64_t number : before.waiting) {
        if (problem.empty()) {
            sendWithToken(m_requests.at(number), answer["access_token"].text());
            continue;
        }
        m_requests.erase(number);
        ended.push_back(withoutAToken(number, problem, reply.retryAfter));
    }
}

} // namespace signalbox
