#include "signalbox/oversight/review/about_proposal.h"

#include "signalbox/core/path.h"
#include "signalbox/oversight/queries/fields.h"

#include <regex>

namespace signalbox {
namespace {

struct Candidate {
    std::string kind;
    /// Its name says that it is an id. Others, such as invoice.order, count only beside one that does.
    bool isNamedAsId = false;
};

Candidate candidateOf(const std::string& event, const std::string& field) {
    static const std::regex id(R"(([a-z0-9_]+?)(_id|_ids|_number|_ref)?(\[\])?)");
    static const std::regex capitals("ID");
    if (field.size() > 200)
        return {};
    const std::vector<std::string> keys = splitPath(field);
    std::string name = snakeCase(std::regex_replace(keys.back(), capitals, "Id"));
    if (name == "id") {
        const std::vector<std::string> words = splitAt(event, '.');
        name = snakeCase(keys.size() > 1 ? keys[keys.size() - 2]
                                         : words[words.size() - std::min<std::size_t>(words.size(), 2)]) +
               "_id";
    }
    std::smatch parts;
    if (!std::regex_match(name, parts, id))
        return {};
    return {parts.str(1), parts[2].matched};
}

} // namespace

Json proposedAbout(Reader& reader) {
    // These name a message, or are too secret to be shown in every list.
    const std::set<std::string> unwanted{"", "event", "request", "trace", "message", "correlation", "delivery", "card"};
    std::set<std::string> othersOwn;
    for (const DefinedFieldsRow& event : readRows(reader, DefinedFieldsQuery{})) {
        if (event.origin != Origin::File)
            othersOwn.insert(event.name);
    }
    std::map<std::string, std::map<std::string, std::string>> fieldByKindAndEvent;
    std::set<std::string> namedAsId;
    for (const SampleRow& sample : readRows(reader, SamplesQuery{})) {
        if (sample.name.empty() || sample.name.starts_with("signalbox.") || othersOwn.contains(sample.name))
            continue;
        forEachField(sample.scope.parsed()["payload"], {}, [&](const std::string& field, const Json& value) {
            const Candidate candidate =
                value.isString() || value.isNumber() ? candidateOf(sample.name, field) : Candidate();
            if (unwanted.contains(candidate.kind) || field.starts_with("payload."))
                return;
            std::string& chosen = fieldByKindAndEvent[candidate.kind][sample.name];
            chosen = chosen.empty() || (candidate.isNamedAsId && field.size() < chosen.size()) ? field : chosen;
            if (candidate.isNamedAsId)
                namedAsId.insert(candidate.kind);
        });
    }
    Json proposal = Json::object();
    for (const std::string& kind : namedAsId) {
        for (const auto& [event, field] : fieldByKindAndEvent[kind]) {
            if (fieldByKindAndEvent[kind].size() > 1 && proposal[event].members().size() < 16)
                proposal.member(event).set(kind, field);
        }
    }
    return proposal;
}

} // namespace signalbox
