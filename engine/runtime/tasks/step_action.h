#pragma once

#include "signalbox/core/reflection.h"

namespace signalbox {

BOOST_DEFINE_ENUM_CLASS(ActionKind, Emit, Deliver, Round, Wait, Choice, Sleep, Arm, Call, Invoke, Complete)

/// A step that touches only the database, as signalbox.take_actions takes it. Its execution, and a step's name, are
/// added by the run.
struct StepAction {
    ActionKind kind{};
    std::optional<std::string> name = {};
    /// Not copied, and not described below: a large one takes many times the room of its text.
    const Json* value = nullptr;
    std::optional<Json> metadata = {};
    std::optional<std::string> message = {};
    std::optional<std::string> key = {};
    /// An interval.
    std::optional<std::string> span = {};
    std::optional<bool> flag = {};
    std::optional<std::vector<std::string>> steps = {};
    std::optional<std::string> step = {};
    std::optional<int> run = {};
};
BOOST_DESCRIBE_STRUCT(StepAction, (), (kind, name, metadata, message, key, span, flag, steps, step, run))

} // namespace signalbox
