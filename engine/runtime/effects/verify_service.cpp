#include "signalbox/effects/verify_service.h"

#include "signalbox/channels/transfers.h"
#include "signalbox/effects/inquiry.h"

#include <map>

namespace signalbox {
namespace {

class VerifyService : public Service {
public:
    explicit VerifyService(WorkerContext context) : m_context(std::move(context)) {}

    std::string name() const override { return "verify"; }

    Round work() override {
        for (const FinishedTransfer& finished : m_transfers.advance()) {
            const auto [channelId, number] = m_underWay.extract(finished.number).mapped();
            m_inquiries.at(channelId).take(number, finished.reply);
        }
        const bool concluded = conclude();
        if (concluded || SendClock::now() >= m_nextClaim)
            claim();
        for (auto& [channelId, inquiry] : m_inquiries) {
            while (auto asked = inquiry.next()) {
                m_underWay[++m_transferCount] = {channelId, asked->number};
                m_transfers.start({m_transferCount, std::move(asked->request), m_noLease});
            }
        }
        return concluded ? Round::Progress : m_inquiries.empty() ? Round::Idle : Round::Busy;
    }

    void sleep(Duration longest) override { m_transfers.wait(longest); }
    void wake() override { m_transfers.wake(); }

private:
    void claim() {
        m_nextClaim = SendClock::now() + std::chrono::milliseconds(400);
        std::vector<std::int64_t> busy;
        busy.reserve(m_inquiries.size());
        for (const auto& entry : m_inquiries)
            busy.push_back(entry.first);
        for (const Row row : m_context.database.query("select * from signalbox.claim_questions($1)", busy))
            m_inquiries.emplace(row["channel_id"].integer(), Inquiry(row));
    }

    /// Answers that cannot be recorded are dropped: they age, and the questions come again.
    bool conclude() {
        const auto over = std::ranges::find_if(m_inquiries, [](const auto& entry) { return entry.second.isOver(); });
        if (over == m_inquiries.end())
            return false;
        const auto taken = m_inquiries.extract(over);
        const Inquiry& inquiry = taken.mapped();
        const std::optional<std::string> broken = inquiry.whyBroken();
        if (broken)
            m_context.troubles->warn("verify of " + inquiry.channel(),
                                     "the verify of " + inquiry.channel() + " is broken: " + *broken);
        m_context.database.query("select signalbox.record_answers($1, $2, $3, $4)", taken.key(),
                                 inquiry.settings()["verify"], inquiry.answers(), broken);
        return true;
    }

    WorkerContext m_context;
    Transfers m_transfers;
    const std::shared_ptr<LeaseEnd> m_noLease = std::make_shared<LeaseEnd>(SendClock::time_point::max());
    /// By channel id.
    std::map<std::int64_t, Inquiry> m_inquiries;
    /// For each transfer, its channel and its question.
    std::map<std::int64_t, std::pair<std::int64_t, std::size_t>> m_underWay;
    std::int64_t m_transferCount = 0;
    SendClock::time_point m_nextClaim;
};

} // namespace

std::unique_ptr<Service> makeVerifyService(const WorkerContext& context) {
    return std::make_unique<VerifyService>(context);
}

} // namespace signalbox
