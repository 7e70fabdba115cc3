#pragma once

#include "signalbox/core/json.h"

#include <QString>

namespace signalbox::console {

/// A channel or a source from resources/recipes, to start a form from.
struct Recipe {
    QString title;
    /// What the user has to do on the service's side.
    QString advice;
    QString name;
    Json entry;
};

/// Those that have an entry in this section of the definitions file.
std::vector<Recipe> recipesFor(std::string_view section);

} // namespace signalbox::console
