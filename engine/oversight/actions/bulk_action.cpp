#include "signalbox/oversight/actions/bulk_action.h"

#include "signalbox/oversight/queries/words.h"

#include <fmt/format.h>

namespace signalbox {
namespace {

constexpr std::size_t mostRemarks = 100;

} // namespace

std::string BulkAction::titleFor(std::int64_t count) const {
    return fmt::format(fmt::runtime(title), words::count(count, singular, plural));
}

Report BulkAction::previewOf(const Operator& actor, const Targets& targets, Progress& progress) const {
    if (targets.size() == 0)
        return {"No row that matches is one that this applies to.", Tone::Info};
    return preview ? preview(actor, targets, progress) : Report{.lines = targets.places()};
}

BulkAction BulkAction::inBatches(const std::string& done, Step step) const {
    BulkAction action = *this;
    action.run = [singular = singular, plural = plural, done, step = std::move(step)](
                     const Operator& actor, const Targets& targets, const std::string& note, Progress& progress) {
        Report sum;
        const Report course = targets.forEachBatch(progress, [&](const Targets::Batch& batch) {
            const BulkResult result = step(actor, batch, note);
            sum.changed += result.changed;
            sum.passedOver += std::ssize(batch) - result.changed;
            for (const SkippedEffect& skipped : result.skipped) {
                if (sum.remarks.size() < mostRemarks)
                    sum.remarks.push_back(words::sentence(skipped.reason) + " (" + skipped.effectKey + ')');
            }
        });
        sum.summary = sum.changed == 0
                          ? "Nothing was changed."
                          : fmt::format(fmt::runtime(done), words::count(sum.changed, singular, plural)) + '.';
        if (sum.passedOver > 0)
            sum.summary += " It did not apply to " + words::count(sum.passedOver, singular, plural) + '.';
        if (course.unfinished)
            sum.summary += ' ' + course.summary;
        sum.tone = std::max(course.tone, sum.passedOver > 0 ? Tone::Warning : Tone::Good);
        sum.unfinished = course.unfinished;
        return sum;
    };
    return action;
}

} // namespace signalbox
