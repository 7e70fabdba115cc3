#pragma once

#include "signalbox/definitions/definitions.h"
#include "signalbox/events/client.h"

namespace signalbox {

struct EventDefinition;
struct Task;

/// What a channel's receiver does with one request.
struct RehearsedReply {
    enum class Kind {
        Answer,
        /// It takes the request and says nothing, so the outcome is unknown.
        HangUp,
        /// It is down, so the request certainly does not arrive.
        Refuse,
    };

    int status = 200;
    /// A string is sent as it is.
    Json body = {};
    std::optional<Duration> retryAfter = {};
    Kind kind = Kind::Answer;

    static RehearsedReply hangUp() { return {.kind = Kind::HangUp}; }
    static RehearsedReply refuse() { return {.kind = Kind::Refuse}; }
};

/// A request that has reached a channel, whatever was answered.
struct RehearsedSend {
    Timestamp at;
    std::string message;
    Json data;
};

/// The real engine on a throwaway database and clock. It needs PostgreSQL's server programs and no secrets, and it
/// sends nothing anywhere. Each call returns once all that follows from it at the present time is done.
class Rehearsal {
public:
    explicit Rehearsal(Timestamp start);
    ~Rehearsal();
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;

    /// Table triggers are left out, as there are no tables, and no history is removed.
    void apply(const std::vector<DefinitionsFile>& files);
    void define(const EventDefinition& event);
    void define(Task task);
    /// The channel gives these in turn, and then repeats the last. One that has none answers 200.
    void answer(const std::string& channel, const std::vector<RehearsedReply>& replies);

    EventId emitEvent(std::string_view name, const Json& payload = Json::object(), const EmitOptions& options = {});
    ExecutionId invoke(std::string_view task, const Json& input = Json::object());
    /// The clock stops at each time at which something is due. With zero it catches up with what `database` was told.
    void wait(Duration span);
    Timestamp now() const;

    std::vector<RehearsedSend> sent(std::string_view channel) const;
    /// Of a task's executions, oldest first.
    std::vector<std::string> states(std::string_view task) const;
    /// What has happened, a line for each.
    std::string timeline() const;
    /// For the views, and for an operator's actions.
    const Database& database() const;

    /// Goes through a scenario file's replies and steps. Returns "name:line: …" for each expectation that is not met,
    /// and stops at the first step that has any. Throws InvalidInput that begins so for a mistake in the file.
    std::vector<std::string> play(const DefinitionsFile& scenario);
    /// When a scenario begins.
    static Timestamp startOf(const DefinitionsFile& scenario);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace signalbox
