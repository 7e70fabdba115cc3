#pragma once

#include "signalbox/channels/attempt.h"
#include "signalbox/channels/channel_settings.h"
#include "signalbox/channels/message.h"

namespace signalbox {

enum class Transport {
    Http,
    Smtp,
    /// The message is a row, written by the transaction that commits the effect.
    Database,
};

/// The id under which a receiver knows a message.
struct ReceiverId {
    std::string name;
    std::string value;
};

/// One kind of channel. To add one, write a file in kinds/ and list it in channel_kind.cpp.
/// `settings` has its secrets filled in, except in `destination`, `receiverId`, `body` and `check`, which must
/// also work on references.
class ChannelKind {
public:
    virtual ~ChannelKind() = default;

    virtual ChannelKindDescription describe() const = 0;
    virtual Transport transport() const { return Transport::Http; }
    /// Of its own settings, and of the common ones where the provider calls for others.
    virtual Json defaults() const { return Json::object(); }
    /// Whether whoever has the URL can post.
    virtual bool urlIsSecret() const { return false; }
    /// What the types of the settings do not say. Throws InvalidInput, without repeating a value.
    virtual void check(const Json& /*settings*/) const {}

    virtual std::string destination(const Json& settings) const { return "POST " + settings["url"].text(); }
    /// Whether `receiverId` gives one.
    virtual bool showsAnId() const { return false; }
    virtual ReceiverId receiverId(const Json& /*settings*/, const Message& /*message*/) const { return {}; }
    virtual std::string body(const Json& settings, const Message& message) const = 0;
    /// Whether the body has only the beginning of the message's text.
    virtual bool cuts(const Message& /*message*/) const { return false; }
    /// Those that the settings add, for a person.
    virtual std::vector<std::string> readableHeaders(const Json& settings) const;
    /// The body as a person reads it.
    virtual std::string readableBody(const Json& settings, const Message& message) const {
        return body(settings, message);
    }
    virtual Request request(const Json& settings, const Message& message) const {
        return {settings["url"].text(), body(settings, message)};
    }
    /// A request that changes nothing and shows whether the receiver is there, if the kind has one.
    virtual std::optional<Request> probe(const Json& /*settings*/) const { return std::nullopt; }
    /// The least that `judge` takes for one, for rehearsals.
    virtual std::string bodyOfSuccess() const { return {}; }
    virtual Attempt judge(const Reply& reply) const { return judgeHttpReply(reply); }
};

const std::vector<std::unique_ptr<ChannelKind>>& channelKinds();
/// Throws InvalidInput, with the nearest name, if there is none.
const ChannelKind& channelKindNamed(std::string_view name);

/// The kind's own settings, and those that it has for using the network or for showing an id.
ChannelKindDescription fullDescription(const ChannelKind& kind);

/// The items of a setting that is one value or a list.
std::vector<std::string> settingItems(const Json& value);
/// A reply's JSON, or null if it is something else.
Json replyJson(const Reply& reply);
/// A provider's number of seconds to wait, if `value` is one.
std::optional<Duration> secondsToWait(const Json& value);

} // namespace signalbox
