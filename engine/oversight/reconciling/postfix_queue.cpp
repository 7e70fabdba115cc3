#include "signalbox/oversight/reconciling/postfix_queue.h"

#include "signalbox/oversight/queries/words.h"

#include <utility>

namespace signalbox {
namespace {

/// The queue id in "… postfix/smtp[81]: 4F2A1: to=…", and what follows it. Both are empty in any other line.
std::pair<std::string_view, std::string_view> splitAtQueueId(std::string_view line) {
    const std::size_t program = line.find("postfix");
    const std::size_t start = line.find(": ", program);
    const std::size_t end = start == std::string_view::npos ? start : line.find(": ", start + 2);
    if (end == std::string_view::npos)
        return {};
    return {line.substr(start + 2, end - start - 2), line.substr(end + 2)};
}

std::optional<LineStatus> fateIn(std::string_view rest) {
    using enum LineStatus::Kind;
    for (const char* refusal : {"milter-reject", "reject", "milter-discard", "discard"}) {
        if (rest.starts_with(std::string(refusal) + ':'))
            return LineStatus{Failure, refusal};
    }
    constexpr std::string_view key = ", status=";
    const std::size_t start = rest.find(key);
    if (start == std::string_view::npos)
        return std::nullopt;
    rest.remove_prefix(start + key.size());
    const std::string word(rest.substr(0, rest.find_first_of(" ,")));
    return LineStatus{word == "sent" ? Success : word == "deferred" ? Unfinished : Failure, word};
}

} // namespace

bool PostfixQueue::follow(Candidate& candidate, const Sighting& sighting, std::string_view line) {
    const auto [id, rest] = splitAtQueueId(line);
    if (!rest.starts_with("message-id="))
        return false;
    if (const auto earlier = m_mails.extract(std::string(id)))
        m_conclude(*earlier.mapped().candidate, earlier.mapped().sighting);
    m_mails.emplace(id, Mail{&candidate, sighting}).first->second.sighting.status = {};
    return true;
}

void PostfixQueue::see(const LogLine& line, bool isWanted) {
    const auto [id, rest] = splitAtQueueId(line.text);
    const auto mail = m_mails.find(id);
    if (mail == m_mails.end())
        return;
    Sighting& known = mail->second.sighting;
    // The id may now go to another mail.
    if (rest == "removed") {
        m_conclude(*mail->second.candidate, known);
        m_mails.erase(mail);
    } else if (const auto fate = fateIn(rest); fate && known.status.kind != LineStatus::Kind::Success) {
        // The last word counts, but a mail that has reached one recipient has arrived.
        known = {*fate, known.isWanted || isWanted, line.source, line.number,
                 words::shortened(known.text.substr(0, known.text.find(" … ")) + " … " + std::string(rest), 400)};
    }
}

void PostfixQueue::finish() {
    for (const auto& [id, mail] : std::exchange(m_mails, {}))
        m_conclude(*mail.candidate, mail.sighting);
}

} // namespace signalbox
