#include "app/ctl/command.h"
#include "app/ctl/output.h"
#include "signalbox/core/text.h"

#include <fmt/format.h>

namespace signalbox::ctl {
namespace {

// Both shells run the first function, which gives the words that may follow those before the cursor.
constexpr std::string_view common = R"(_signalboxctl_words() {{
    local place="" word previous=""
    for word in "$@"; do
        case "$place $word" in
        {}) place="$place $word" ;;
        esac
        previous=$word
    done
    case "$place $previous" in
{}    esac
    case "$place" in
{}    esac
}}
)";

constexpr std::string_view forBash = R"sh(_signalboxctl() {
    mapfile -t COMPREPLY < <(compgen -W "$(_signalboxctl_words "${COMP_WORDS[@]:1:COMP_CWORD-1}")" -- "${COMP_WORDS[COMP_CWORD]}")
    [[ ${COMP_WORDS[COMP_CWORD]} == -* || ${COMPREPLY[0]-} != -* ]] || COMPREPLY=()
}
complete -o default -F _signalboxctl signalboxctl)sh";

constexpr std::string_view forZsh = R"(_signalboxctl() {
    local -a offered
    offered=($(_signalboxctl_words "${(@)words[2,CURRENT-1]}"))
    [[ $PREFIX == -* ]] || offered=(${offered:#-*})
    compadd -a offered || _files
}
if [[ $funcstack[1] == _signalboxctl ]]; then _signalboxctl; else compdef _signalboxctl signalboxctl; fi)";

struct Cases {
    std::vector<std::string> places;
    std::string values;
    std::string words;

    void add(const Command::Outline& command, const std::string& place) {
        std::vector<std::string> offered = command.words;
        for (const Command::Outline& inner : command.commands) {
            offered.push_back(inner.name);
            places.push_back('"' + place + ' ' + inner.name + '"');
            add(inner, place + ' ' + inner.name);
        }
        for (const Command::Outline::Option& option : command.options) {
            offered.push_back(option.name);
            if (option.takesValue)
                values += fmt::format("    \"{} {}\") echo '{}'; return ;;\n", place, option.name,
                                      joined(option.choices, " "));
        }
        words += fmt::format("    \"{}\") echo {} ;;\n", place, joined(offered, " "));
    }
};

} // namespace

void declareCompletion(const Command& program) {
    const Command command = program.add("completion", "Print the script that completes commands in a shell",
                                        {"completion bash > ~/.local/share/bash-completion/completions/signalboxctl"});
    const auto shell = std::make_shared<std::string>();
    command.take({.name = "SHELL", .help = "Which", .required = true, .choices = {"bash", "zsh"}}, *shell);
    command.runs(shell, [program](Session&, const std::string& chosen) {
        Cases cases;
        cases.add(program.outline(), "");
        printResult((chosen == "zsh" ? "#compdef signalboxctl\n" : "") +
                    fmt::format(common, joined(cases.places, " | "), cases.values, cases.words) +
                    std::string(chosen == "zsh" ? forZsh : forBash));
        return 0;
    });
}

} // namespace signalbox::ctl
