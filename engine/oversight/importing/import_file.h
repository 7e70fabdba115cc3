#pragma once

#include "signalbox/core/text_decoding.h"
#include "signalbox/oversight/importing/records.h"

#include <filesystem>

namespace signalbox {

/// A file or a pipe, read as text.
class ImportFile {
public:
    /// "-" is standard input. `onPause` is called a few times a second while a pipe is silent, and once a second
    /// otherwise. Throws InvalidInput if it cannot be read.
    ImportFile(const std::filesystem::path& path, std::function<void()> onPause);
    ~ImportFile();
    ImportFile(const ImportFile&) = delete;
    ImportFile& operator=(const ImportFile&) = delete;

    /// Enough to tell JSON, or else whole lines of up to 256 KiB. `read` still returns it.
    std::string beginning();
    /// As a TextSource.
    std::string read();

    std::int64_t bytesRead() const { return m_bytesRead; }
    /// 0 if it is not known, as with a pipe.
    std::int64_t size() const { return m_size; }

private:
    [[noreturn]] void throwUnreadable() const;
    void readMore();

    std::filesystem::path m_path;
    std::function<void()> m_onPause;
    int m_descriptor;
    TextDecoder m_decoder;
    std::string m_unread;
    bool m_hasEnded = false;
    std::int64_t m_bytesRead = 0;
    std::int64_t m_size = 0;
    std::chrono::steady_clock::time_point m_pausedAt = std::chrono::steady_clock::now();
};

} // namespace signalbox
