#include "signalbox/core/text.h"
#include "signalbox/definitions/compilation.h"
#include "signalbox/definitions/cron.h"
#include "signalbox/definitions/literal_text.h"
#include "signalbox/events/payload_schema.h"

#include <cctz/time_zone.h>

namespace signalbox {
namespace {

std::string zoneOf(YamlNode* zone) {
    if (!zone)
        return "UTC";
    // PostgreSQL would read a name such as CET as a fixed offset, without daylight saving.
    const std::string& name = zone->text();
    const bool isPlace =
        name.find('/') != std::string::npos && name.front() != '/' && name.find_first_of(".:") == std::string::npos;
    if (cctz::time_zone rules; name != "UTC" && !(isPlace && cctz::load_time_zone(name, &rules)))
        zone->complain("there is no time zone " + inQuotes(name) + ": write UTC, or a place such as Europe/Berlin");
    return name;
}

} // namespace

Json compileScheduleNode(YamlNode& schedule, const Compilation& compilation) {
    schedule.members({"cron", "timezone", "emit", "payload", "missed"});
    YamlNode& cron = schedule.required("cron");
    Json settings;
    cron.attempt([&] { settings = parseCron(cron.text()); });
    settings.set("cron", cron.value);
    settings.set("timezone", zoneOf(schedule.find("timezone")));
    const std::string& event = exactName(schedule.required("emit"));
    checkName(schedule.required("emit"), "event", event);
    settings.set("emit", event);
    YamlNode* missed = schedule.find("missed");
    settings.set("missed", missed ? missed->oneOf({"last", "all", "skip"}) : "last");

    Json payload = Json::object();
    if (YamlNode* given = schedule.find("payload")) {
        given->members();
        refusePlaceholders(*given, "a schedule's payload");
        refuseSecrets(*given);
        payload = given->children.empty() ? payload : given->toJson();
    }
    settings.set("payload", payload);
    payload.set("scheduled_for", "2000-01-01T00:00:00Z");
    if (const Json* schema = compilation.known.events[event].find("schema"); schema && !schema->isNull())
        schedule.withLine([&] { PayloadSchema(*schema).check(payload, event); });
    return {{"settings", settings}};
}

} // namespace signalbox
