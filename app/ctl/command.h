#pragma once

#include "app/ctl/session.h"

#include <functional>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace signalbox::ctl {

/// A mistake in the command line, for which the exit status is 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One command while it is being declared: its arguments, and what runs once they are read.
class Command {
public:
    /// It prints its result, returns the exit status, and throws what the user should be told.
    using Run = std::function<int(Session&)>;

    struct Argument {
        /// "--name", or "NAME" for one that goes by its place.
        const char* name;
        const char* help;
        /// What the help calls its value.
        const char* value = nullptr;
        bool required = false;
        std::vector<std::string> choices = {};
        /// For a number: from 1 to this.
        int most = 0;
        /// Otherwise an empty value is refused: an unset shell variable must not drop a filter or change the database.
        bool mayBeEmpty = false;
        /// Left out of the help.
        bool hidden = false;
        std::vector<const char*> needs = {};
        std::vector<const char*> excludes = {};
    };

    /// What may be typed after it.
    struct Outline {
        struct Option {
            std::string name;
            bool takesValue = false;
            std::vector<std::string> choices;
        };
        std::string name;
        /// The choices of those arguments that go by their place.
        std::vector<std::string> words = {};
        std::vector<Option> options = {};
        std::vector<Outline> commands = {};
    };

    Command(CLI::App& app, Run& chosen) : m_app(app), m_chosen(chosen) {}

    Command add(const char* name, const char* summary, const std::vector<std::string>& examples) const;

    /// The values must live as long as what `runs` is given.
    void take(const Argument& argument, std::string& value) const;
    void take(const Argument& argument, std::optional<std::string>& value) const;
    void take(const Argument& argument, std::vector<std::string>& values) const;
    void take(const Argument& argument, int& value) const;
    void take(const Argument& argument, bool& isGiven) const;
    /// All arguments that it does not know.
    void takeTheRest(std::vector<std::string>& values) const;

    Outline outline() const;

    void runs(Run run) const;
    /// Runs `run(session, *options)`.
    template <typename Options, typename Function>
    void runs(std::shared_ptr<Options> options, Function run) const {
        runs([options, run](Session& session) { return run(session, *options); });
    }

private:
    void describe(CLI::Option& option, const Argument& argument) const;

    CLI::App& m_app;
    Run& m_chosen;
};

/// Reads the command line and runs its command. Returns the exit status.
int runCommandLine(int argc, char** argv, const std::function<void(const Command& program)>& declare);

} // namespace signalbox::ctl
