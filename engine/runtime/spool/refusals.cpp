#include "signalbox/spool/refusals.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/state_folder.h"
#include "signalbox/core/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace signalbox {
namespace {

constexpr std::size_t refusalFileBytes = std::size_t{32} * 1024;

void addRefusals(std::vector<Json>& entries, const Json& more) {
    const auto same = std::ranges::find_if(entries, [&](const Json& entry) {
        return entry["source"] == more["source"] && entry["cause"] == more["cause"];
    });
    if (same == entries.end())
        return entries.push_back(more);
    same->set("count", (*same)["count"].asInt() + more["count"].asInt());
    same->set("first_at", std::min((*same)["first_at"].text(), more["first_at"].text()));
    same->set("last_at", std::max((*same)["last_at"].text(), more["last_at"].text()));
}

std::vector<Json> refusalsIn(const std::string& text) try {
    return Json::parse(text).items();
} catch (const InvalidInput&) {
    return {};
}

} // namespace

void Refusals::change(const std::function<void(Entries&)>& edit) {
    const std::lock_guard lock(m_mutex);
    const int file = open(m_file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    flock(file, LOCK_EX);
    const std::string before = contentOf(m_file);
    Entries entries = refusalsIn(before);
    for (const Json& unsaved : std::exchange(m_unsaved, {}))
        addRefusals(entries, unsaved);
    edit(entries);

    // Written over in place, and always as long, so that it needs no new block.
    std::string text = Json::array(entries).dump();
    text.resize(std::max({text.size(), before.size(), refusalFileBytes}), ' ');
    if (text != before && write(file, text.data(), text.size()) != std::ssize(text)) {
        m_unsaved = entries;
        unlink(m_file.c_str());
    }
    close(file);
}

void Refusals::note(const std::string& source, const std::string& cause) {
    const std::string now = formatTimestamp(std::chrono::floor<Timestamp::duration>(std::chrono::system_clock::now()));
    const Json entry{
        {"source", source}, {"cause", storableText(cause, 200)}, {"count", 1}, {"first_at", now}, {"last_at", now}};
    change([&](Entries& entries) { addRefusals(entries, entry); });
}

void Refusals::report(const Database& database) {
    Entries taken;
    change([&](Entries& entries) { taken = std::exchange(entries, {}); });
    if (taken.empty())
        return;
    try {
        database.query("select signalbox.add_to_tally('refused', source, cause, count, first_at, last_at)"
                       " from jsonb_to_recordset($1) r(source text, cause text, count bigint, first_at timestamptz,"
                       " last_at timestamptz)",
                       Json::array(taken));
    } catch (const Error&) {
        change([&](Entries& entries) {
            for (const Json& entry : taken)
                addRefusals(entries, entry);
        });
        throw;
    }
}

} // namespace signalbox
