#pragma once

#include "signalbox/core/errors.h"
#include "signalbox/core/json.h"
#include "signalbox/core/time.h"

#include <functional>
#include <optional>

namespace signalbox {

struct YamlFindings;

struct YamlPlace {
    /// Where mistakes are collected, if they are.
    YamlFindings* findings = nullptr;
    /// The number that its reader was given.
    int file = 0;
    int line = 1;
    /// In bytes, from 1.
    int column = 1;

    bool operator==(const YamlPlace&) const = default;
};

/// A mistake at a line of a definitions file.
class LineError : public InvalidInput {
public:
    LineError(const YamlPlace& place, const std::string& message) : InvalidInput(message), place(place) {}

    YamlPlace place;
};

/// What has been found wrong so far. A check that can go on after a mistake adds it here.
struct YamlFindings {
    static constexpr std::size_t most = 200;
    /// Thrown in place of one more mistake.
    struct Full {};
    struct Finding {
        YamlPlace place;
        std::string message;
        bool isWarning = false;
        /// Such as "route large-payments".
        std::string entry = {};
    };

    std::vector<Finding> all;
    std::size_t mistakes = 0;
    /// What is being checked.
    std::string entry;

    void add(const YamlPlace& place, const std::string& message, bool isWarning = false);
};

/// A part of a YAML document that knows its place. When it is not what is asked for, an accessor that can make do with
/// something else complains, and the others throw LineError.
struct YamlNode {
    /// A scalar's value; for a list or a map, an empty one.
    Json value;
    /// An unquoted scalar as written. `007`, `1.10` or `True` may still be meant as text.
    std::optional<std::string> unquoted;
    /// Its key, in a map.
    std::string key;
    YamlPlace place;
    std::vector<YamlNode> children;

    [[noreturn]] void fail(const std::string& message) const;
    /// Notes a mistake and returns. Where none are collected, it fails.
    void complain(const std::string& message) const;
    void warn(const std::string& message) const;
    /// Runs a check, and notes what it fails with. Returns whether it ran to its end.
    bool attempt(const std::function<void()>& check) const;

    YamlNode* find(std::string_view name);
    YamlNode& required(std::string_view name);
    /// The members of a map, or of nothing at all. With `allowed`, any other key is a mistake, and is then taken for
    /// the key that was meant, or left out.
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
    /// Runs a check of another module that stops at its first mistake, whose field is a key or a JSON Pointer. It is
    /// run again without the part at fault, so that all are noted. None if there was one.
    std::optional<Json> checkedBy(const std::function<Json(const Json&)>& check) const;

    Json toJson() const;
    /// What a JSON Pointer leads to, or as far as it leads.
    const YamlNode& at(std::string_view pointer) const;
    /// None if nothing in it is at that place.
    std::optional<std::string> pointerTo(const YamlPlace& wanted) const;
};

/// Reads one YAML document by the rules of YAML 1.2, so `NO` is text. Throws LineError, also for a second document, and
/// for nesting or aliases past the limits. Its nodes' places have the `findings` and the `file` of `start`.
YamlNode readYaml(const std::string& text, const YamlPlace& start = {});

/// YAML that reads back as `document`.
std::string writeYaml(const Json& document);
/// The same on one line.
std::string writeYamlLine(const Json& value);

/// `key` as a segment of a JSON Pointer, with its slash.
std::string pointerSegment(std::string_view key);

} // namespace signalbox
