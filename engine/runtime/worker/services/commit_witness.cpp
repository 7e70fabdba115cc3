#include "signalbox/worker/services/commit_witness.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"
#include "signalbox/core/state_folder.h"

#include <fstream>

namespace signalbox {
namespace {

std::filesystem::path fileOfEra(const std::string& era) {
    return stateFolder() / "beats" / era;
}

// A worker works without its disk too. It then knows only what it has seen itself.
std::int64_t notedBeat(const std::string& era) try {
    return std::atoll(contentOf(fileOfEra(era)).c_str());
} catch (const Error&) {
    return 0;
}

// Not durably: a note that is lost or behind only proves less.
void noteBeat(const std::string& era, std::int64_t beat) try {
    const std::filesystem::path path = fileOfEra(era);
    makePrivateFolder(path.parent_path());
    std::ofstream(path) << beat;
} catch (const Error& error) {
    log::debug("{}", error.what());
}

} // namespace

void CommitWitness::noteClaim(std::int64_t effectId, std::int64_t token) {
    const std::lock_guard lock(m_mutex);
    m_claim = {effectId, token};
}

std::string CommitWitness::testify(const Database& database, const std::string& workerId) {
    m_isWanted = false;
    std::unique_lock lock(m_mutex);
    const std::optional<Claim> claim = m_claim;
    lock.unlock();
    const Result answer =
        database.query("select * from signalbox.testify($1, $2, $3, nullif($4::bigint, 0), $5)", workerId, m_era,
                       m_beat, claim.value_or(Claim()).effectId, claim.value_or(Claim()).token);
    const bool isNewEra = answer[0]["era"].text() != m_era;
    if (!isNewEra && answer[0]["beat"].isNull())
        return answer[0]["hold_reason"].text();

    lock.lock();
    if (m_claim == claim)
        m_claim.reset();
    lock.unlock();
    if (isNewEra) {
        m_beat = notedBeat(m_era.emplace(answer[0]["era"].text()));
        return testify(database, workerId);
    }
    m_beat = answer[0]["beat"].integer();
    noteBeat(*m_era, m_beat);
    return {};
}

} // namespace signalbox
