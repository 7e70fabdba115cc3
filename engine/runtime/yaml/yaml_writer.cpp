#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <regex>
#include <set>

namespace signalbox {
namespace {

/// Whether it needs lines of its own, unlike `{type: string}` or `[{gte: 1000}]`.
bool holdsMap(const Json& value) {
    const auto hasSeveralKeys = [](const Json& item) { return item.members().size() > 1 || holdsMap(item); };
    const auto isStructure = [](const Json::Member& member) {
        return member.value.isObject() || member.value.isArray();
    };
    return value.members().size() > 1 || std::ranges::any_of(value.members(), isStructure) ||
           std::ranges::any_of(value.items(), hasSeveralKeys);
}

// The emitter quotes what would break the syntax, but not what would be read as another type.
void emitText(YAML::Emitter& out, const std::string& text) {
    static const std::set<std::string> otherTypes{"true", "false", "yes", "no", "off", "<<"};
    static const std::regex durationOrRate("([0-9]{1,9}/)?([0-9]{0,18}(ms|[smhdw])){1,4}");
    const bool mayBeNumber = text.find_first_of("0123456789+-.") == 0 && !std::regex_match(text, durationOrRate);
    if (otherTypes.contains(lowerCase(text)) || mayBeNumber || text.find('?') != std::string::npos)
        out << YAML::DoubleQuoted;
    out << text;
}

void emitValue(YAML::Emitter& out, const Json& value, bool onOneLine, bool isOutermost = false) {
    const bool isShort = !holdsMap(value) && value.dump().size() <= 60;
    const auto style = onOneLine || (isShort && (!isOutermost || value.members().empty())) ? YAML::Flow : YAML::Block;
    if (value.isObject()) {
        out << style << YAML::BeginMap;
        for (const auto& [key, member] : value.members()) {
            emitText(out, key);
            emitValue(out, member, onOneLine);
        }
        out << YAML::EndMap;
    } else if (value.isArray()) {
        out << style << YAML::BeginSeq;
        for (const Json& item : value.items())
            emitValue(out, item, onOneLine);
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
    emitValue(out, document, false, true);
    return out.c_str() + std::string("\n");
}

std::string writeYamlLine(const Json& value) {
    YAML::Emitter out;
    emitValue(out, value, true);
    return out.c_str();
}

} // namespace signalbox
