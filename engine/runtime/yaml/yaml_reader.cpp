#include "signalbox/core/text.h"
#include "signalbox/yaml/yaml_node.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <charconv>
#include <map>
#include <regex>
#include <sstream>

namespace signalbox {
namespace {

constexpr std::size_t maxYamlDepth = 64;
constexpr std::size_t maxExpandedBytes = std::size_t{32} * 1024 * 1024;
constexpr std::size_t maxKeysInMap = 10'000;

std::size_t footprintOf(const YamlNode& node, std::size_t depth) {
    if (depth > maxYamlDepth)
        node.fail("the file is nested too deeply: the limit is 64 levels");
    std::size_t bytes = sizeof node + node.key.size() + node.value.text().size();
    for (const YamlNode& child : node.children)
        bytes += footprintOf(child, depth + 1);
    return bytes;
}

/// A number of YAML 1.2 as JSON writes it. One with a leading zero stays text, as it is a code more often than not.
std::optional<std::string> numberIn(const std::string& text) {
    if (Json::isNumberText(text))
        return text;
    if (text.starts_with("0x") || text.starts_with("0o")) {
        std::uint64_t number = 0;
        const char* const end = text.data() + text.size();
        const auto read = std::from_chars(text.data() + 2, end, number, text[1] == 'x' ? 16 : 8);
        return read.ec == std::errc() && read.ptr == end ? std::optional(std::to_string(number)) : std::nullopt;
    }
    static const std::regex decimal(R"((?:\+|(-))?(?=\.?\d)(\d*)(?:\.(\d*))?([eE][-+]?\d+)?)");
    std::smatch parts;
    if (text.size() > 100 || !std::regex_match(text, parts, decimal))
        return std::nullopt;
    const std::string number = parts.str(1) + (parts.length(2) > 0 ? parts.str(2) : "0") +
                               (parts.length(3) > 0 ? '.' + parts.str(3) : "") + parts.str(4);
    return Json::isNumberText(number) ? std::optional(number) : std::nullopt;
}

YamlPlace placeAt(YamlPlace start, int line, int column = 1) {
    start.line = line;
    start.column = column;
    return start;
}

class YamlTreeBuilder : public YAML::EventHandler {
public:
    explicit YamlTreeBuilder(const YamlPlace& start) : m_start(start) {}

    YamlNode root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(nodeAt(mark, Json()), anchor); }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        YamlNode node = nodeAt(mark, text);
        if (text.find('\0') != std::string::npos)
            node.fail("the text contains a NUL character, which PostgreSQL cannot store");
        if (!isUtf8(text))
            node.fail("an escape in the text does not stand for a character");
        if (tag != "tag:yaml.org,2002:str")
            refuseTag(node, tag);
        const bool isTrue = text == "true" || text == "True" || text == "TRUE";
        const bool isBoolean = isTrue || text == "false" || text == "False" || text == "FALSE";
        if (const auto number = tag == "?" ? numberIn(text) : std::nullopt; number || (tag == "?" && isBoolean)) {
            node.value = number ? Json::number(*number) : Json(isTrue);
            node.unquoted = text;
        }
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end())
            throw LineError(placeOf(mark), "the alias refers to something that contains it");
        charge(found->second, placeOf(mark));
        YamlNode copy = found->second;
        copy.place = placeOf(mark);
        add(std::move(copy), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(nodeAt(mark, Json::array()), tag, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(nodeAt(mark, Json::object()), tag, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct OpenNode {
        YamlNode node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::optional<YamlNode> key = {};
        std::map<std::string, int> keyLines = {};
    };

    YamlPlace placeOf(const YAML::Mark& mark) const { return placeAt(m_start, mark.line + 1, mark.column + 1); }

    YamlNode nodeAt(const YAML::Mark& mark, Json value) const {
        return {std::move(value), std::nullopt, {}, placeOf(mark), {}};
    }

    static void refuseTag(const YamlNode& node, const std::string& tag) {
        if (!tag.empty() && tag != "?" && tag != "!")
            node.fail("the YAML tag " + inQuotes(tag) + " is not supported; put text that begins with ! in quotes");
    }

    void charge(const YamlNode& node, const YamlPlace& place) {
        if ((m_bytes += footprintOf(node, m_open.size())) > maxExpandedBytes)
            throw LineError(place, "the file is too large once its aliases are expanded");
    }

    void open(YamlNode node, const std::string& tag, YAML::anchor_t anchor) {
        refuseTag(node, tag);
        footprintOf(node, m_open.size() + 1);
        m_open.push_back({std::move(node), anchor});
    }

    void close() {
        OpenNode finished = std::move(m_open.back());
        m_open.pop_back();
        if (finished.node.find("<<"))
            merge(finished);
        add(std::move(finished.node), finished.anchor);
    }

    // `<<: *defaults` brings in the keys that the map does not have itself.
    static void merge(OpenNode& map) {
        YamlNode sources = *map.node.find("<<");
        std::erase_if(map.node.children, [](const YamlNode& child) { return child.key == "<<"; });
        for (YamlNode* source : sources.items()) {
            for (YamlNode& member : source->members()) {
                if (map.keyLines.emplace(member.key, member.place.line).second)
                    map.node.children.push_back(std::move(member));
            }
        }
    }

    void add(YamlNode node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            charge(node, node.place);
            m_anchors[anchor] = node;
        }
        if (m_open.empty()) {
            root = std::move(node);
            return;
        }
        OpenNode& parent = m_open.back();
        if (parent.node.value.isObject() && !parent.key)
            return addKey(parent, std::move(node));
        if (parent.key) {
            node.key = parent.key->value.text();
            node.place = parent.key->place;
            parent.key.reset();
        }
        parent.node.children.push_back(std::move(node));
    }

    static void addKey(OpenNode& map, YamlNode key) {
        key.preferText();
        if (!key.value.isString())
            key.fail(key.value.isNull() ? "a key is missing; write \"null\" in quotes if that is the key"
                                        : "a key must be text; a value that begins with {{ needs quotes around it");
        const auto [first, isNew] = map.keyLines.emplace(key.value.text(), key.place.line);
        if (!isNew)
            key.complain("the key " + inQuotes(first->first) + " is repeated: it is on line " +
                         std::to_string(first->second) + " already");
        if (map.keyLines.size() > maxKeysInMap)
            key.fail("this map has too many keys: the limit is 10000");
        map.key = std::move(key);
    }

    YamlPlace m_start;
    std::vector<OpenNode> m_open;
    std::map<YAML::anchor_t, YamlNode> m_anchors;
    std::size_t m_bytes = 0;
};

int lineOfOffset(const std::string& text, std::size_t offset) {
    return 1 + static_cast<int>(std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(offset), '\n'));
}

/// yaml-cpp does not name the characters that look like a space and are none. It notices them up to a line late.
void failOnFalseSpaceNear(const std::vector<std::string>& lines, const YamlPlace& place) {
    const int line = place.line;
    for (int suspect = line; suspect >= std::max(line - 1, 1); --suspect) {
        const std::string& content = lines.at(static_cast<std::size_t>(suspect - 1));
        const std::size_t indent = content.find_first_not_of(' ');
        if (indent == std::string::npos)
            continue;
        if (content[indent] == '\t')
            throw LineError(placeAt(place, suspect), "invalid YAML: the line is indented with a tab; use spaces");
        if (content.find("\u00A0") == indent || content.find(":\u00A0") != std::string::npos)
            throw LineError(placeAt(place, suspect),
                            "invalid YAML: a no-break space (U+00A0) stands where a plain space belongs");
    }
}

std::string explained(const YAML::Exception& error, const std::string& line) {
    if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR)
        return "a quote above this line is never closed";
    if (line.starts_with("```"))
        return "this line is a fence of Markdown; delete it and the one that closes it";
    const std::size_t opening = line.find_first_of("{[");
    if (opening != std::string::npos && line.find_first_of("{[?", opening + 1) != std::string::npos &&
        (line.find("${") != std::string::npos || line.find("{{") != std::string::npos ||
         line.find("://") != std::string::npos || line.find("[]") != std::string::npos))
        return error.msg + "; inside { } or [ ], put a value in quotes if it has one of { } [ ] , ? in it";
    return error.msg;
}

} // namespace

YamlNode readYaml(const std::string& text, const YamlPlace& start) {
    if (const auto control = text.find_first_of(std::string_view("\0\x04", 2)); control != std::string::npos)
        throw LineError(placeAt(start, lineOfOffset(text, control)), "the file contains a NUL or another control byte");

    // yaml-cpp lets the end of the input close a quote, but not a document marker.
    std::istringstream stream(text + (text.ends_with('\n') ? "...\n" : "\n...\n"));
    try {
        YAML::Parser parser(stream);
        YamlNode root{{}, {}, {}, start, {}};
        for (int documents = 0; documents < 100; ++documents) {
            YamlTreeBuilder builder(start);
            if (!parser.HandleNextDocument(builder))
                return root;
            if (!root.value.isNull() && !builder.root.value.isNull())
                builder.root.fail("a second YAML document begins here: a definitions file holds one");
            if (root.value.isNull())
                root = std::move(builder.root);
        }
        // yaml-cpp reports an endless run of empty documents at a stray comma.
        root.fail("invalid YAML: there is a stray \",\" or a long run of empty documents");
    } catch (const YAML::Exception& error) {
        const int line = std::min(error.mark.line + 1, lineOfOffset(text, text.empty() ? 0 : text.size() - 1));
        const YamlPlace place = placeAt(start, line, line == error.mark.line + 1 ? error.mark.column + 1 : 1);
        const std::vector<std::string> lines = splitAt(text, '\n');
        failOnFalseSpaceNear(lines, place);
        throw LineError(place, "invalid YAML: " + explained(error, lines.at(line - 1)));
    }
}

} // namespace signalbox
