#pragma once

#include "signalbox/oversight/queries/list.h"

namespace signalbox {

struct EffectFacts;

/// What someone outside the engine knows of an effect's arrival, and where to read more.
struct Testimony {
    std::string text;
    Link link;
};
using Witness = std::function<std::optional<Testimony>(Reader&, const EffectFacts&)>;

} // namespace signalbox
