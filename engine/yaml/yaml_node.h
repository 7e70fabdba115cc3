#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <optional>

namespace signalbox {

/// A mistake at a line of a definitions file.
class LineError : public InvalidInput {
public:
    LineError(int line, const std::string& message) : InvalidInput(message), m_line(line) {}
    int line() const { return m_line; }

private:
    int m_line;
};

/// A part of a YAML document that knows its line. The accessors throw LineError when it is not what is asked for.
struct YamlNode {
    /// A scalar's value; for a list or a map, an empty one.
    Json value;
    /// An unquoted scalar as written. `007`, `1.10` or `True` may still be meant as text.
    std::optional<std::string> unquoted;
    /// Its key, in a map.
    std::string key;
    int line = 1;
    std::vector<YamlNode> children;

    [[noreturn]] void fail(const std::string& message) const;

    YamlNode* find(std::string_view name);
    YamlNode& required(std::string_view name);
    /// The members of a map, or of nothing at all. With `allowed`, any other key is refused.
    std::vector<YamlNode>& members(const std::vector<std::string>& allowed = {});
    /// The items of a list. A single value counts as a list of one.
    std::vector<YamlNode*> items();

    /// Makes an unquoted number or boolean the text that was written.
    void preferText();
    const std::string& text();
    bool boolean() const;
    Duration duration();
    int integer(int least, int most) const;

    /// Its text, which must be one of these.
    const std::string& oneOf(const std::vector<std::string>& choices);
    /// Runs a check of another module, and gives what it throws this line.
    template <typename Check>
    auto withLine(const Check& check) const {
        try {
            return check();
        } catch (const LineError&) {
            throw;
        } catch (const InvalidInput& error) {
            fail(error.what());
        }
    }
    /// A JSON Pointer to the first thing in it on that line.
    std::string pointerToLine(int wanted) const;
    Json toJson() const;
    /// The line of what a JSON Pointer leads to, or of as far as it leads.
    int lineAt(std::string_view pointer) const;
};

/// Reads one YAML document by the rules of YAML 1.2, so `NO` is text. Throws LineError, also for a repeated
/// key, a second document, and nesting or aliases past the limits.
YamlNode readYaml(const std::string& text);

/// YAML that reads back as `document`.
std::string writeYaml(const Json& document);

/// `key` as a segment of a JSON Pointer, with its slash.
std::string pointerSegment(std::string_view key);

} // namespace signalbox
