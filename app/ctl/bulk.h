#pragma once

#include "app/ctl/filter_options.h"
#include "app/ctl/long_work.h"
#include "signalbox/oversight/actions/bulk_action.h"

namespace signalbox::ctl {

/// The options of a command that only shows what it would do until it is confirmed.
struct Confirmation {
    bool yes = false;
    std::string note;
    bool json = false;

    void declare(const Command& command);
    /// Throws UsageError if --yes comes without a note.
    void check() const;
};

struct BulkOptions {
    FilterOptions filters;
    Confirmation confirmation;

    template <ListFilter Filter>
    void declare(const Command& command) {
        filters.declareFor<Filter>(command);
        confirmation.declare(command);
    }
};

/// Previews the action or carries it out, and prints the report. No targets means that the search was stopped.
int conclude(Session& session, const BulkAction& action, const std::optional<Targets>& targets,
             const Confirmation& confirmation, LongWork& work);

template <ListFilter Filter>
int actOn(Session& session, const ListAction<Filter>& action, const Filter& filter, const Confirmation& confirmation) {
    if constexpr (ListAction<Filter>::hasStatus) {
        for (const auto status : filter.status) {
            if (!action.narrowed({.status = {status}}))
                throw UsageError("this applies to " + std::string(Filter::list) + " that are " +
                                 joined(fromJson<std::vector<std::string>>(toJson(action.appliesTo.status)), " or ") +
                                 ", not " + nameOf(status));
        }
    }
    LongWork work;
    return conclude(session, action.action, action.collect(session.reader(), {filter}, work), confirmation, work);
}

template <ListFilter Filter>
int actOn(Session& session, const ListAction<Filter>& action, const BulkOptions& options) {
    options.confirmation.check();
    return actOn(session, action, options.filters.resolve<Filter>(session), options.confirmation);
}

template <ListFilter Filter>
void actsOnFilters(const Command& command, const ListAction<Filter>& action) {
    const auto options = std::make_shared<BulkOptions>();
    options->declare<Filter>(command);
    command.runs(options,
                 [action](Session& session, const BulkOptions& given) { return actOn(session, action, given); });
}

} // namespace signalbox::ctl
