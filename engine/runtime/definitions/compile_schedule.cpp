#include "signalbox/core/text.h"
#include "signalbox/definitions/compilation.h"
#include "signalbox/definitions/cron.h"
#include "signalbox/definitions/literal_text.h"
#include "signalbox/events/payload_schema.h"
#include "signalbox/tasks/calendar.h"

namespace signalbox {
namespace {

std::string zoneOf(YamlNode* zone) {
    if (!zone)
        return "UTC";
    zone->attempt([&] { zone->withLine([&] { requireTimeZone(zone->text()); }); });
    return zone->value.text();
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
