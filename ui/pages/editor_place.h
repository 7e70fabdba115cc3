#pragma once

#include "signalbox/core/reflection.h"

namespace signalbox::console {

/// Leads to the editor, and there to an entry.
struct EditorPlace {
    std::string section = {};
    std::string name = {};

    static constexpr std::string_view list = "editor";
};
BOOST_DESCRIBE_STRUCT(EditorPlace, (), (section, name))

} // namespace signalbox::console
