#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <regex>
#include <set>

namespace signalbox {
namespace {

bool holdsMap(const Json& value) {
    return !value.members().empty() || std::ranges::any_of(value.items(), holdsMap);
}

// The emitter quotes what would break the syntax, but not what would be read as another type.
void emitText(YAML::Emitter& out, const std::string& text) {
    static const std::set<std::string> otherTypes{"true", "false", "yes", "no", "off", "<<"};
    static const std::regex durationOrRate("([0-9]{1,9}/)?[0-9]{0,18}(ms|[smhd])");
    const bool mayBeNumber = text.find_first_of("0123456789+-.") == 0 && !std::regex_match(text, durationOrRate);
    if (otherTypes.contains(lowerCase(text)) || mayBeNumber)
        out << YAML::DoubleQuoted;
    out << text;
}

void emitValue(YAML::Emitter& out, const Json& value) {
    if (value.isObject()) {
        out << (holdsMap(value) ? YAML::Block : YAML::Flow) << YAML::BeginMap;
        for (const auto& [key, member] : value.members()) {
            emitText(out, key);
            emitValue(out, member);
        }
        out << YAML::EndMap;
    } else if (value.isArray()) {
        out << (holdsMap(value) ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
        for (const Json& item : value.items())
            emitValue(out, item);
        out << YAML::EndSeq;
    } else if (value.isString()) {
        emitText(out, value.text());
    } else if (value.isNull()) {
        out << YAML::LowerNull << YAML::Null;
    } else {
        out << value.text();
    }
}

} // namespace

std::string writeYaml(const Json& document) {
    YAML::Emitter out;
    emitValue(out, document);
    return out.c_str() + std::string("\n");
}

} // namespace signalbox
