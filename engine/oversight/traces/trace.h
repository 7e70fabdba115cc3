#pragma once

#include "signalbox/oversight/queries/list.h"
#include "signalbox/oversight/queries/statuses.h"

namespace signalbox {

/// All that there is to say about one row, for the console's details and for `signalboxctl show`.
/// Every text in it is plain text.
struct Trace {
    /// A sentence that answers "what happened to it?".
    struct Finding {
        Tone tone = Tone::Neutral;
        std::string text = {};

        bool operator==(const Finding&) const = default;
    };

    struct Fact {
        std::string label = {};
        std::string value = {};
        /// Shown in place of the value.
        std::optional<Timestamp> time = {};
        /// An id or key: it has a fixed-width font and can be copied.
        bool isCode = false;
        Link link = {};

        bool operator==(const Fact&) const = default;
        static Fact code(std::string label, std::string value, Link link = {}) {
            return {std::move(label), std::move(value), {}, true, std::move(link)};
        }
        template <typename Tag>
        static Fact id(std::string label, const std::optional<Id<Tag>>& id) {
            return code(std::move(label), id ? id->text() : "", linkTo(id));
        }
        static Fact when(std::string label, std::optional<Timestamp> time) { return {std::move(label), {}, time}; }
    };

    /// One entry of a timeline.
    struct Step {
        std::string title = {};
        Status status = {};
        std::optional<Timestamp> at = {};
        std::vector<std::string> lines = {};
        Link link = {};
        /// Where it lies within the whole, from 0 to 1. Negative for no bar.
        double from = -1;
        double to = -1;
        /// An event with which the wait could be resumed.
        std::optional<EventId> resumesWith = {};

        bool operator==(const Step&) const = default;
    };

    struct Section {
        std::string heading = {};
        std::string note = {};
        std::vector<Fact> facts = {};
        std::vector<Step> steps = {};
        /// JSON, YAML or a message body, whole.
        std::string code = {};
        /// The time for which the whole width of its steps' bars stands.
        std::optional<Duration> axis = {};

        bool operator==(const Section&) const = default;
    };

    std::string title = {};
    Status status = {};
    std::vector<Finding> findings = {};
    std::vector<Section> sections = {};

    bool operator==(const Trace&) const = default;

    /// Leaves out facts without a value, and the section if nothing is left of it.
    void add(Section section);
    /// Adds JSON text as a section, indented unless it is very long.
    void addJson(std::string heading, const std::string& json);
};

/// JSON with two spaces a level and every digit kept. Any other text stays as it is.
std::string indentedJson(const std::string& text);

} // namespace signalbox
