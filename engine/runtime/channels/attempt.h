#pragma once

#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace signalbox {

enum class Outcome { Delivered, NotSent, Rejected, Unclear };

/// "delivered", "not_sent", "rejected" or "unclear".
std::string_view toString(Outcome outcome);
std::optional<Outcome> outcomeNamed(std::string_view name);

/// What a channel's setting `status_codes` makes of a code, if it names it.
std::optional<Outcome> reassignedOutcome(const Json& statusCodes, int code);

struct MailEnvelope {
    std::string from;
    std::vector<std::string> to;
    std::string username;
    std::string password;
    bool requireTls = true;
};

/// PEM files. Without a `file` there is none, and without a `keyFile` the key is in it.
struct ClientCertificate {
    std::string file = {};
    std::string keyFile = {};
    std::string password = {};
};

struct Reply;

/// What goes on the wire: an HTTP request, or with an envelope a mail. It holds secrets.
struct Request {
    std::string url;
    std::string body;
    std::vector<std::string> headers = {};
    std::optional<MailEnvelope> mail = {};
    Duration timeout = {};
    std::string caFile = {};
    bool bypassProxy = false;
    /// libcurl's detailed errors name the host.
    bool urlIsSecret = false;
    /// GET and OPTIONS have no body. With an envelope, NOOP sends no mail.
    std::string method = "POST";
    std::string contentType = "application/json";
    ClientCertificate certificate = {};
    std::size_t mostReplyBytes = std::size_t{64} * 1024;
    /// Gets the access token that this one needs.
    std::shared_ptr<const Request> tokenRequest = {};
    /// In a rehearsal this gives the reply, and nothing is sent.
    std::function<Reply()> standIn = {};
};

/// What came of a request, before its channel has judged it.
struct Reply {
    /// Whether the receiver can have the whole message.
    bool mayHaveArrived = false;
    /// The request was held back because its effect's lease had run out.
    bool leaseRanOut = false;
    /// A mail server would not take one of the addresses.
    bool refusedRecipient = false;
    /// The final HTTP or SMTP status. 0 if none came.
    int code = 0;
    std::string body;
    std::string contentType;
    /// The body is not whole.
    bool isTooLarge = false;
    bool brokeOff = false;
    std::optional<Duration> retryAfter;
    std::string error;
};

struct Attempt {
    /// What the attempt says about the channel, beyond its outcome.
    enum class Sign {
        None,
        /// The receiver is there, and will not take this one message.
        Refusal,
        /// No answer came from the receiver itself, so it may be down.
        Silence,
        /// The destination no longer exists: the channel pauses at once.
        Gone,
        /// The cause lies with the sender or the message, and counts for nothing against the channel.
        Local,
    };

    Outcome outcome = Outcome::Unclear;
    std::string error = {};
    Sign sign = Sign::None;
    int code = 0;
    std::string reply = {};
    std::optional<Duration> retryAfter = {};
};

/// As `signalbox.settle_effects` takes it. Empty for None.
std::string_view toString(Attempt::Sign sign);

/// The reading of a reply that all HTTP kinds start from.
Attempt judgeHttpReply(const Reply& reply);

} // namespace signalbox
