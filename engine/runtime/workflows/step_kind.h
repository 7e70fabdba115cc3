#pragma once

#include "signalbox/core/reflection.h"
#include "signalbox/tasks/context.h"
#include "signalbox/workflows/step_compiler.h"

#include <functional>

namespace signalbox {

/// Does one step, given its id and what its templates see. Returns what later steps see as `steps.ID`.
/// Only a step with others inside changes the scope.
using StepRunner = std::function<Json(Context& context, const std::string& id, Json& scope)>;

/// One kind of workflow step. To add one, write a file in kinds/ and list it in step_kind.cpp.
struct StepKind {
    /// The keys that it takes in a file. The first one marks a step as of this kind.
    std::vector<std::string> keys;
    /// The key that marks it once it is stored.
    std::string storedKey;
    /// The shape of its result, as `checkTemplate` takes it.
    Json resultShape;
    std::function<Json(YamlNode& step, StepCompiler& compiler)> compile;
    std::function<StepRunner(const Json& stored)> load;

    /// `Step` is a described struct with a static `compile` and a `run`. Its members are what is stored, and
    /// running executions keep their version, so a released member keeps its name and a new one has a default.
    template <DescribedStruct Step>
    static StepKind of(std::vector<std::string> keys, Json resultShape) {
        return {std::move(keys), toJson(Step{}).keys().front(), std::move(resultShape),
                [](YamlNode& step, StepCompiler& compiler) { return toJson(Step::compile(step, compiler)); },
                [](const Json& stored) { return std::bind_front(&Step::run, fromJson<Step>(stored)); }};
    }
};

const std::vector<StepKind>& stepKinds();

/// What every step has beside its action.
struct StepHead {
    std::string id;
    /// Conditions. These are stored as "if" and "unless".
    std::optional<Json> onlyIf = {};
    std::optional<Json> unless = {};

    static StepHead load(const Json& stored);
    void store(Json& stored) const;
};

} // namespace signalbox
