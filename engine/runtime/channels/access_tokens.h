#pragma once

#include "signalbox/channels/transfer.h"

#include <functional>
#include <map>

namespace signalbox {

/// OAuth2 for transfers. One token serves all requests with the same credentials until it expires. A request that
/// is answered 401 gets a new one and goes out once more.
class AccessTokens {
public:
    /// `send` puts a transfer on the wire. Those that ask for a token have negative numbers.
    explicit AccessTokens(std::function<void(Transfer)> send) : m_send(std::move(send)) {}

    /// Sends a transfer that has a `tokenRequest`, now or when the token has come.
    void start(Transfer transfer);
    /// Appends those that get no token, as its server has asked for time.
    void takeRefused(std::vector<FinishedTransfer>& ended);
    /// Appends what has ended by this reply for those who started transfers: itself, nothing, or all that waited.
    void take(FinishedTransfer finished, std::vector<FinishedTransfer>& ended);

private:
    struct Grant {
        std::string token;
        SendClock::time_point goodUntil;
        /// While there are any, a token is being fetched.
        std::vector<std::int64_t> waiting;
        /// The server has asked to be left alone until then.
        SendClock::time_point refusedUntil = {};
    };
    struct Authorized {
        Transfer transfer;
        std::string credentials;
        std::string token = {};
        bool wasRenewed = false;
    };

    void sendOrWait(Authorized& request);
    void takeToken(const std::string& credentials, const Reply& reply, std::vector<FinishedTransfer>& ended);
    void sendWithToken(Authorized& request, const std::string& token);

    std::function<void(Transfer)> m_send;
    /// By a hash of the credentials.
    std::map<std::string, Grant> m_grants;
    std::map<std::int64_t, Authorized> m_requests;
    std::map<std::int64_t, std::string> m_fetches;
    std::vector<FinishedTransfer> m_refused;
    std::int64_t m_lastFetch = 0;
};

} // namespace signalbox
