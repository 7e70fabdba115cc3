#pragma once

#include "signalbox/channels/verification.h"
#include "signalbox/database/result.h"

#include <optional>
#include <string>
#include <vector>

namespace signalbox {

/// One round of a channel's `verify`. A wrong URL answers every question alike, so the questions are asked between
/// two sets of controls: an id that was never sent, and ids that are known to have arrived.
class Inquiry {
public:
    /// From a row of claim_questions.
    explicit Inquiry(const Row& claim);

    struct Asked {
        std::size_t number = 0;
        Request request;
    };
    /// None while it has to wait for replies.
    std::optional<Asked> next();
    void take(std::size_t number, const Reply& reply);
    bool isOver() const { return m_stage == Stage::Over; }

    const std::string& channel() const { return m_channel; }
    const Json& settings() const { return m_settings; }
    /// Once it is over: these are what record_answers takes.
    Json answers() const;
    std::optional<std::string> whyBroken() const;

private:
    enum class Stage { ControlsBefore, Questions, ControlsAfter, Over };
    enum class Role { NeverSent, Delivered, InDoubt };
    struct Question {
        Role role{};
        std::string deliveryId;
        /// Of the failure, if it is in doubt.
        std::int64_t seq = 0;
        int code = 0;
        std::string answer = {};

        bool isPresent() const { return code >= 200 && code < 300; }
        bool isAbsent() const { return code == 404; }
    };

    void addControls();
    void advance();
    /// Why a 2xx, or a 404, proves nothing. None if it does.
    std::optional<std::string> doubtOfPresence() const;
    std::optional<std::string> doubtOfAbsence() const;

    std::string m_channel;
    Json m_settings;
    Json m_inDoubt;
    std::vector<std::string> m_delivered;
    std::optional<Verification> m_verification;
    std::optional<std::string> m_unusable;
    Stage m_stage = Stage::ControlsBefore;
    std::vector<Question> m_questions;
    std::size_t m_asked = 0;
    std::size_t m_answered = 0;
};

} // namespace signalbox
