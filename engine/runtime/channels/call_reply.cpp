#include "signalbox/channels/call_reply.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"
#include "signalbox/core/text.h"
#include "signalbox/core/text_decoding.h"

namespace signalbox {

CallReply readCallReply(const Reply& reply, const std::string& body) {
    if (reply.isTooLarge)
        return {.problem = "the reply is too large: the limit is 256 KiB"};
    if (reply.brokeOff)
        return {.problem = "the reply broke off after " + std::to_string(reply.body.size()) + " bytes"};
    if (body.empty())
        return {};
    std::string text;
    try {
        text = decodeText(body);
        // It will stand a few levels down in the step's result.
        return {Json::parse(text, maxPayloadDepth - 2).dump()};
    } catch (const InvalidInput& error) {
        const bool isPlainText = !text.empty() && text.find('\0') == std::string::npos &&
                                 lowerCase(reply.contentType).find("json") == std::string::npos;
        if (isPlainText)
            return {Json(text).dump()};
        return {.problem = "the reply cannot be read: " + storableText(error.what(), 300)};
    }
}

} // namespace signalbox
