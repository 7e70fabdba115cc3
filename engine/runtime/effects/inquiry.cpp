#include "signalbox/effects/inquiry.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/hashes.h"
#include "signalbox/core/ids.h"

#include <algorithm>

namespace signalbox {
namespace {

constexpr std::size_t mostQuestionsAtOnce = 8;

std::string madeUpDeliveryId() {
    const std::string origin = newUuid();
    return "msg_" + origin + '_' + toHex(sha256(origin).substr(0, 8));
}

} // namespace

Inquiry::Inquiry(const Row& claim)
    : m_channel(claim["channel"].text()), m_settings(claim["settings"].json()), m_inDoubt(claim["questions"].json()) {
    const Json delivered = claim["delivered"].json();
    for (const Json& id : delivered.items())
        m_delivered.push_back(id.text());
    try {
        m_verification.emplace(m_settings);
        addControls();
    } catch (const InvalidInput& error) {
        m_unusable = error.what();
        m_stage = Stage::Over;
    }
}

void Inquiry::addControls() {
    m_questions.push_back({Role::NeverSent, madeUpDeliveryId()});
    for (const std::string& id : m_delivered)
        m_questions.push_back({Role::Delivered, id});
}

std::optional<Inquiry::Asked> Inquiry::next() {
    const auto atOnce = std::min(mostQuestionsAtOnce, static_cast<std::size_t>(m_settings["concurrency"].asInt()));
    if (m_asked == m_questions.size() || m_asked - m_answered >= atOnce)
        return std::nullopt;
    const std::size_t number = m_asked++;
    return Asked{number, m_verification->question(m_questions[number].deliveryId)};
}

void Inquiry::take(std::size_t number, const Reply& reply) {
    m_questions.at(number).code = reply.code;
    m_questions.at(number).answer = m_verification->describe(reply);
    if (++m_answered == m_questions.size())
        advance();
}

void Inquiry::advance() {
    if (m_stage == Stage::ControlsAfter || (doubtOfPresence() && doubtOfAbsence())) {
        m_stage = Stage::Over;
    } else if (m_stage == Stage::ControlsBefore) {
        m_stage = Stage::Questions;
        for (const Json& failure : m_inDoubt.items())
            m_questions.push_back({Role::InDoubt, failure["id"].text(), failure["seq"].asInt()});
    } else {
        m_stage = Stage::ControlsAfter;
        // On a channel that has never delivered, one that has just been found will do.
        const auto found = std::ranges::find_if(m_questions, &Question::isPresent);
        if (m_delivered.empty() && found != m_questions.end())
            m_delivered.push_back(found->deliveryId);
        addControls();
    }
}

std::optional<std::string> Inquiry::doubtOfPresence() const {
    for (const Question& control : m_questions) {
        if (control.role == Role::NeverSent && !control.isAbsent())
            return "asked about an id that was never sent, it should answer 404, and " + control.answer;
    }
    return m_unusable;
}

std::optional<std::string> Inquiry::doubtOfAbsence() const {
    if (m_delivered.empty())
        return "no delivery is known to have arrived, so its 404 cannot be told from a wrong URL's";
    for (const Question& control : m_questions) {
        if (control.role == Role::Delivered && !control.isPresent())
            return "asked about " + control.deliveryId + ", which was delivered, it " + control.answer;
    }
    return m_unusable;
}

std::optional<std::string> Inquiry::whyBroken() const {
    const bool needsAbsence = !m_delivered.empty() || std::ranges::any_of(m_questions, [](const Question& question) {
        return question.role == Role::InDoubt && question.isAbsent();
    });
    const std::optional<std::string> doubt = doubtOfPresence();
    return doubt || !needsAbsence ? doubt : doubtOfAbsence();
}

Json Inquiry::answers() const {
    const bool trustsPresence = !doubtOfPresence();
    const bool trustsAbsence = !doubtOfAbsence();
    Json answers = Json::array();
    for (const Question& question : m_questions) {
        if (question.role != Role::InDoubt)
            continue;
        const bool counts = (question.isPresent() && trustsPresence) || (question.isAbsent() && trustsAbsence);
        Json answer{{"seq", question.seq}};
        answer.set("arrived", counts ? Json(question.isPresent()) : Json());
        answer.set("text", (!counts                ? "no proof"
                            : question.isPresent() ? "it arrived"
                                                   : "it did not arrive") +
                               ("; the receiver " + question.answer));
        answers.push(std::move(answer));
    }
    return answers;
}

} // namespace signalbox
