#include "signalbox/effects/request_preview.h"

#include "signalbox/channels/setting_templates.h"
#include "signalbox/channels/url.h"
#include "signalbox/core/errors.h"
#include "signalbox/core/secrets.h"
#include "signalbox/core/text.h"
#include "signalbox/database/sql_files.h"

#include <boost/algorithm/string/replace.hpp>

namespace signalbox {

EffectPreview previewOf(std::string_view kindName, const Json& settings, const Row& contents) {
    const ChannelKind& kind = channelKindNamed(kindName);
    Message message(contents);
    message.fitTo(settings);
    const ReceiverId id = kind.receiverId(settings, message);
    EffectPreview preview{kind.destination(settings), id.name, id.value, {}};
    try {
        const auto asItIs = [](std::string_view reference) { return std::string(reference); };
        const Json filled = SettingTemplates(kind, settings, asItIs).filledInto(settings, message);
        preview.destination = kind.destination(filled);
        preview.headers = kind.readableHeaders(filled);
        preview.body = kind.readableBody(filled, message);
    } catch (const InvalidInput& error) {
        preview.body = std::string("The message cannot be written: ") + error.what();
    }
    // A form's encoding would make a secret's reference hard to recognise.
    replaceSecrets(settings["body"].dump(), [&](std::string_view reference) {
        boost::replace_all(preview.body, percentEncoded(reference), reference);
        return std::string();
    });
    return preview;
}

EffectPreview previewOfAttempt(const Database& database, std::string_view effectKey,
                               std::optional<std::int64_t> token) {
    const Result result = database.query(sqlFile("queries/effect_preview.sql"), effectKey, token);
    if (result.empty())
        throw NotFound("there is no effect with the key " + inQuotes(effectKey));
    return previewOf(result[0]["kind"].view(), result[0]["settings"].json(), result[0]);
}

EffectPreview previewOf(const Database& database, const Trial& trial) {
    const Result result = database.query(sqlFile("queries/trial_contents.sql"), trial.event, trial.message);
    if (result.empty())
        throw NotFound("there is no event " + trial.event.text());
    return previewOf(trial.kind, trial.settings, result[0]);
}

Trial trialOn(const Database& database, std::string_view channel, const EventId& event,
              std::optional<std::string> message) {
    const Result result = database.query(sqlFile("queries/trial_channel.sql"), channel, event);
    if (result.empty())
        throw NotFound("there is no channel " + inQuotes(channel));
    return {result[0]["kind"].text(), result[0]["settings"].json(), event,
            message ? std::move(message) : result[0]["template"].optionalText()};
}

std::string textOf(const EffectPreview& preview) {
    std::vector<std::string> lines{preview.destination};
    lines.insert(lines.end(), preview.headers.begin(), preview.headers.end());
    return joined(lines, "\n") + "\n\n" + preview.body;
}

} // namespace signalbox
