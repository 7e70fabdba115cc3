#include "signalbox/channels/transfers.h"

#include "signalbox/channels/curl_transfer.h"
#include "signalbox/core/descriptors.h"
#include "signalbox/core/errors.h"

#include <algorithm>

namespace signalbox {

int mostSendsAtOnce() {
    return std::max(descriptorLimit() / 6, 8);
}

Transfers::Transfers() {
    static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    m_multi = initialised == CURLE_OK ? curl_multi_init() : nullptr;
    if (!m_multi)
        throw Error("libcurl cannot start");
    // By default the cache shrinks with the number of transfers, and would close connections between rounds.
    curl_multi_setopt(m_multi, CURLMOPT_MAXCONNECTS, static_cast<long>(std::min(512, mostSendsAtOnce())));
}

Transfers::~Transfers() {
    for (const auto& transfer : m_active) {
        transfer->breakOff();
        curl_multi_remove_handle(m_multi, transfer->handle());
    }
    curl_multi_cleanup(m_multi);
}

void Transfers::start(Transfer transfer) {
    if (transfer.request.tokenRequest)
        m_tokens.start(std::move(transfer));
    else
        putOnTheWire(std::move(transfer));
}

void Transfers::putOnTheWire(Transfer transfer) {
    if (m_spare.empty())
        m_spare.push_back(std::make_unique<CurlTransfer>());
    CurlTransfer& started = *m_active.emplace_back(std::move(m_spare.back()));
    m_spare.pop_back();
    started.prepare(std::move(transfer));
    if (curl_multi_add_handle(m_multi, started.handle()) != CURLM_OK)
        started.result = CURLE_FAILED_INIT;
}

std::vector<FinishedTransfer> Transfers::advance() {
    std::vector<FinishedTransfer> finished;
    // Taken before reading, so that a reply which came while this thread was held up still counts.
    const auto now = SendClock::now();
    int count = 0;
    curl_multi_perform(m_multi, &count);
    while (const CURLMsg* message = curl_multi_info_read(m_multi, &count))
        CurlTransfer::of(message->easy_handle).result = message->data.result;

    for (auto& transfer : m_active) {
        if (!transfer->result && now < transfer->deadline())
            continue;
        transfer->breakOff();
        curl_multi_remove_handle(m_multi, transfer->handle());
        finished.push_back(transfer->conclude());
        m_spare.push_back(std::move(transfer));
    }
    std::erase(m_active, nullptr);

    std::vector<FinishedTransfer> ended;
    for (FinishedTransfer& transfer : finished)
        m_tokens.take(std::move(transfer), ended);
    m_tokens.takeRefused(ended);
    return ended;
}

void Transfers::wait(Duration longest) {
    const auto now = SendClock::now();
    for (const auto& transfer : m_active)
        longest = std::min(longest, std::chrono::ceil<Duration>(transfer->deadline() - now));
    curl_multi_poll(m_multi, nullptr, 0, static_cast<int>(std::max<Duration::rep>(longest.count(), 0)), nullptr);
}

void Transfers::wake() {
    curl_multi_wakeup(m_multi);
}

} // namespace signalbox
