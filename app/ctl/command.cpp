#include "app/ctl/command.h"

#include "app/ctl/output.h"
#include "signalbox/core/process_identity.h"
#include "signalbox/core/text.h"

#include <CLI/CLI.hpp>

namespace signalbox::ctl {
namespace {

constexpr int usageStatus = 2;

void offerDatabase(CLI::App& level, std::string& url, Command::Run& chosen) {
    Command(level, chosen)
        .take({"--database", "A libpq connection string (default: SIGNALBOX_DATABASE_URL, else the private database)",
               "URL"},
              url);
    for (CLI::App* command : level.get_subcommands({}))
        offerDatabase(*command, url, chosen);
}

/// Returns the exit status.
int complain(const CLI::App& program, const std::string& mistake) {
    const CLI::App* level = &program;
    std::string path = program.get_name();
    while (!level->get_subcommands().empty()) {
        level = level->get_subcommands().front();
        path += ' ' + level->get_name();
    }
    std::vector<std::string> commands;
    for (const CLI::App* command : level->get_subcommands({}))
        commands.push_back(command->get_name());
    const std::vector<std::string> extras = level->remaining();
    if (!commands.empty() && !extras.empty() && !extras[0].starts_with('-'))
        printNotice(printable(path + ": unknown command " + inQuotes(extras[0]) + suggestion(extras[0], commands)));
    else if (mistake.empty())
        printNotice(path + ": say which: " + joined(commands));
    else
        printNotice(printable("signalboxctl: " + mistake + " (see `" + path + " --help`)"));
    return usageStatus;
}

} // namespace

Command Command::add(const char* name, const char* summary, const std::vector<std::string>& examples) const {
    CLI::App& command = *m_app.add_subcommand(name, summary);
    command.footer(examples.empty() ? "" : "Examples:\n  signalboxctl " + joined(examples, "\n  signalboxctl "));
    return {command, m_chosen};
}

void Command::describe(CLI::Option& option, const Argument& argument) const {
    option.required(argument.required);
    if (argument.hidden)
        option.group("");
    if (argument.value)
        option.type_name(argument.value);
    if (!argument.choices.empty())
        option.check(CLI::IsMember(argument.choices));
    if (argument.most > 0)
        option.check(CLI::Range(1, argument.most));
    if (!argument.mayBeEmpty && option.get_expected_min() > 0)
        option.check([](const std::string& value) { return value.empty() ? "the value is empty" : ""; });
    for (const char* other : argument.needs)
        option.needs(other);
    for (const char* other : argument.excludes)
        option.excludes(other);
}

void Command::take(const Argument& argument, std::string& value) const {
    describe(*m_app.add_option(argument.name, value, argument.help), argument);
}

void Command::take(const Argument& argument, std::optional<std::string>& value) const {
    const auto assign = [&value](const std::string& text) { value = text; };
    describe(*m_app.add_option_function<std::string>(argument.name, assign, argument.help), argument);
}

void Command::take(const Argument& argument, std::vector<std::string>& values) const {
    describe(*m_app.add_option(argument.name, values, argument.help), argument);
}

void Command::take(const Argument& argument, int& value) const {
    describe(*m_app.add_option(argument.name, value, argument.help), argument);
}

void Command::take(const Argument& argument, bool& isGiven) const {
    describe(*m_app.add_flag(argument.name, isGiven, argument.help), argument);
}

void Command::takeTheRest(std::vector<std::string>& values) const {
    m_app.prefix_command()->parse_complete_callback([&app = m_app, &values] { values = app.remaining(); });
}

Command::Outline Command::outline() const {
    Outline outline{m_app.get_name()};
    for (const CLI::Option* option : std::as_const(m_app).get_options()) {
        // CLI11 gives the choices only as a part of the type's name: TEXT:{a,b}.
        const std::string type = option->get_type_name();
        const std::size_t opening = type.find('{');
        const auto choices = opening == std::string::npos
                                 ? std::vector<std::string>()
                                 : splitAt(type.substr(opening + 1, type.find('}') - opening - 1), ',');
        if (option->get_positional())
            outline.words.insert(outline.words.end(), choices.begin(), choices.end());
        else if (!option->get_group().empty())
            outline.options.push_back({option->get_name(), option->get_expected_min() > 0, choices});
    }
    for (CLI::App* command : m_app.get_subcommands({}))
        outline.commands.push_back(Command(*command, m_chosen).outline());
    return outline;
}

void Command::runs(Run run) const {
    // The innermost command's callback comes first.
    m_app.final_callback([&chosen = m_chosen, run = std::move(run)] { chosen = chosen ? chosen : run; });
}

int runCommandLine(int argc, char** argv, const std::function<void(const Command& program)>& declare) {
    CLI::App program("Signalbox without its window: an event engine on PostgreSQL.", "signalboxctl");
    program.require_subcommand(0, 1);
    program.set_version_flag("--version", "signalboxctl " + std::string(version()));
    Command::Run chosen;
    declare({program, chosen});
    std::string url;
    offerDatabase(program, url, chosen);
    program.footer("Examples:\n"
                   "  signalboxctl apply orders.yaml\n"
                   "  signalboxctl emit order.placed '{\"invoiceId\": \"inv-1\"}' --dedupe-key inv-1\n"
                   "  signalboxctl worker --drain\n"
                   "  signalboxctl list waits\n\n"
                   "`signalboxctl COMMAND --help` has each command's options and examples.");
    try {
        program.parse(argc, argv);
        if (program.get_subcommands().empty()) {
            std::cerr << program.help();
            return usageStatus;
        }
        if (!chosen)
            return complain(program, {});
        Session session(url);
        return chosen(session);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& mistake) {
        return complain(program, mistake.what());
    } catch (const UsageError& mistake) {
        return complain(program, mistake.what());
    }
}

} // namespace signalbox::ctl
