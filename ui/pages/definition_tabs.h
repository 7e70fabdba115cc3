#pragma once

#include "signalbox/core/reflection.h"
#include "ui/shell/shell.h"

class QBoxLayout;

namespace signalbox::console {

/// Leads to the editor, and there to an entry.
struct EditorPlace {
    std::string section = {};
    std::string name = {};

    static constexpr std::string_view list = "editor";
};
BOOST_DESCRIBE_STRUCT(EditorPlace, (), (section, name))

enum class DefinitionTab { List, Editor, History };

/// Puts the buttons that lead from one page about the definitions to the others after its title.
void addDefinitionTabs(QBoxLayout& header, const Shell& shell, DefinitionTab own);

} // namespace signalbox::console
