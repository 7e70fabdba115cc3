#include "signalbox/core/template.h"
#include "signalbox/tasks/calendar.h"
#include "signalbox/workflows/step_kind.h"

namespace signalbox {
namespace {

/// Sets the part of `wake` that this key of a step stands for.
void setPart(Wake& wake, const std::string& key, const std::string& text) {
    if (key == "until")
        wake.until = text;
    else if (key == "offset")
        wake.offset = parseOffset(text);
    else if (text.empty())
        throw InvalidInput(inQuotes(key) + " is empty");
    else
        (key == "days" ? wake.within.days : key == "hours" ? wake.within.hours : wake.within.timezone) = text;
}

void compilePart(YamlNode& part, const StepCompiler& compiler, Json& parts) {
    checkTemplate(part, compiler.scope());
    std::vector<std::string> items;
    for (YamlNode* item : part.key == "days" || part.key == "hours" ? part.items() : std::vector{&part})
        items.push_back(item->text());
    if (hasPlaceholder(parts.set(part.key, joined(items))))
        return;
    part.withLine([&] {
        Wake alone;
        setPart(alone, part.key, joined(items));
        calendarOf(alone);
    });
}

struct SleepStep {
    /// As `StepCompiler::durationAt` gives it. Null for one that goes by the calendar.
    Json sleepMs;
    /// Templates for until, offset, days, hours and timezone.
    std::optional<Json> calendar;

    static SleepStep compile(YamlNode& step, StepCompiler& compiler) {
        YamlNode& sleep = step.required("sleep");
        if (!sleep.value.isObject())
            return {compiler.durationAt(sleep), {}};
        Json parts;
        for (YamlNode& part : sleep.members({"until", "offset", "within"})) {
            if (part.key != "within") {
                compilePart(part, compiler, parts);
                continue;
            }
            for (YamlNode& inner : part.members({"days", "hours", "timezone"}))
                compilePart(inner, compiler, parts);
        }
        if (!parts.find("until") && !parts.find("offset") && !parts.find("days") && !parts.find("hours"))
            sleep.fail("a sleep takes a duration, or until, offset, or days or hours under within");
        if (!parts.find("until") && parts["offset"].text().starts_with('-'))
            sleep.fail("an offset that goes back needs an until");
        return {{}, parts};
    }

    Json run(Context& context, const std::string& id, const Json& scope) const {
        if (!calendar) {
            context.sleep(id, filledDuration(sleepMs, scope));
            return Json::object();
        }
        Wake wake;
        for (const auto& [key, source] : calendar->members())
            setPart(wake, key, renderText(source.text(), scope));
        context.sleepUntil(id, wake);
        return Json::object();
    }
};
BOOST_DESCRIBE_STRUCT(SleepStep, (), (sleepMs, calendar))

} // namespace

StepKind makeSleepKind() {
    return StepKind::of<SleepStep>({"sleep"}, Json::object());
}

} // namespace signalbox
