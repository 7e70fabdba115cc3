#pragma once

#include "signalbox/oversight/reconciling/candidates.h"
#include "signalbox/oversight/reconciling/line_status.h"

#include <map>

namespace signalbox {

/// One line of a log, as evidence about one delivery.
struct Sighting {
    LineStatus status;
    /// Whether `only` lets the line through.
    bool isWanted = true;
    std::size_t source = 0;
    std::int64_t line = 0;
    std::string text = {};
};

/// Postfix names a mail's Message-ID on one line, and its fate on later ones that share only its queue id.
class PostfixQueue {
public:
    using Conclude = std::function<void(Candidate&, const Sighting&)>;

    explicit PostfixQueue(Conclude conclude) : m_conclude(std::move(conclude)) {}

    /// Returns false unless `line` is the one on which Postfix takes the mail. If it is, `conclude` comes later.
    bool follow(Candidate& candidate, const Sighting& sighting, std::string_view line);
    bool isFollowingAny() const { return !m_mails.empty(); }
    void see(const LogLine& line, bool isWanted);
    /// The log has ended.
    void finish();

private:
    struct Mail {
        Candidate* candidate = nullptr;
        Sighting sighting;
    };

    Conclude m_conclude;
    std::map<std::string, Mail, std::less<>> m_mails;
};

} // namespace signalbox
