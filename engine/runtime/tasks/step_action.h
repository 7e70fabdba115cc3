#pragma once

#include "signalbox/core/reflection.h"

namespace signalbox {

BOOST_DEFINE_ENUM_CLASS(ActionKind, Step, Emit, Deliver, Start, Round, Result, Wait, Sleep, Call, Invoke, Answer,
                        Deadline, Arm, Park, Complete)

/// What a step has done or asks for, as signalbox.take_actions takes it. The run adds its execution and the step's
/// name.
struct StepAction {
    ActionKind kind{};
    std::optional<std::string> name = {};
    /// Not copied, and not described below: a large one takes many times the room of its text.
    const Json* value = nullptr;
    std::optional<Json> metadata = {};
    std::optional<std::string> message = {};
    std::optional<std::string> key = {};
    std::optional<std::string> dedupeKey = {};
    /// Intervals.
    std::optional<std::string> span = {};
    std::optional<std::string> took = {};
    std::optional<bool> flag = {};
    std::optional<std::vector<std::string>> steps = {};
    std::optional<std::string> step = {};
    std::optional<int> run = {};
    std::optional<std::int64_t> round = {};
    std::optional<bool> keepsOrder = {};
    std::optional<Json> branch = {};
};
BOOST_DESCRIBE_STRUCT(StepAction, (),
                      (kind, name, metadata, message, key, dedupeKey, span, took, flag, steps, step, run, round,
                       keepsOrder, branch))

} // namespace signalbox
