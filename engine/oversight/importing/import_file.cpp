#include "signalbox/oversight/importing/import_file.h"

#include "signalbox/core/errors.h"

#include <sys/stat.h>

#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace signalbox {

ImportFile::ImportFile(const std::filesystem::path& path, std::function<void()> onPause)
    : m_path(path), m_onPause(std::move(onPause)),
      m_descriptor(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    struct stat status {};
    if (m_descriptor < 0 || fstat(m_descriptor, &status) != 0)
        throwUnreadable();
    m_size = S_ISREG(status.st_mode) ? status.st_size : 0;
}

ImportFile::~ImportFile() {
    close(m_descriptor);
}

void ImportFile::throwUnreadable() const {
    throw InvalidInput("cannot read " + m_path.string() + ": " + std::strerror(errno));
}

void ImportFile::readMore() {
    // What a slow pipe has sent so far should not wait for a full batch.
    for (pollfd input{m_descriptor, POLLIN, 0};
         poll(&input, 1, 200) <= 0 || std::chrono::steady_clock::now() - m_pausedAt > std::chrono::seconds(1);) {
        m_onPause();
        m_pausedAt = std::chrono::steady_clock::now();
    }
    std::string bytes(std::size_t{64} * 1024, '\0');
    const ssize_t count = ::read(m_descriptor, bytes.data(), bytes.size());
    if (count < 0)
        throwUnreadable();
    m_bytesRead += count;
    m_hasEnded = count == 0;
    bytes.resize(count);
    m_decoder.decode(bytes, m_unread);
}

std::string ImportFile::beginning() {
    constexpr std::size_t enough = std::size_t{256} * 1024;
    const auto isJson = [this] {
        const std::size_t first = m_unread.find_first_not_of(" \t\r\n");
        return first != std::string::npos && first == m_unread.find_first_of("{[");
    };
    while (!m_hasEnded && m_unread.size() < enough && !isJson())
        readMore();
    // The signature of a ZIP archive.
    if (m_unread.starts_with("PK\x03\x04"))
        throw InvalidInput("this is a workbook or an archive: save the sheet as CSV");
    const std::size_t lastLineEnd = m_unread.find_last_of("\r\n");
    return m_hasEnded || isJson() ? m_unread : m_unread.substr(0, lastLineEnd);
}

std::string ImportFile::read() {
    while (m_unread.empty() && !m_hasEnded)
        readMore();
    return std::exchange(m_unread, {});
}

} // namespace signalbox
