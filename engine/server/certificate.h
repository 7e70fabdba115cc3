#pragma once

#include "signalbox/server/network.h"
#include "signalbox/server/server.h"

namespace signalbox::http {

/// The listener's certificate and key, which are read again when their files change.
class Certificate {
public:
    /// Throws InvalidInput if they cannot be used.
    explicit Certificate(const ServerOptions& options);

    /// For a new connection. Null without TLS. While the files do not fit together, it is the last pair that did.
    std::shared_ptr<asio::ssl::context> present();

private:
    void load();

    std::filesystem::path m_certificateFile;
    std::filesystem::path m_keyFile;
    /// The texts that were last tried.
    std::pair<std::string, std::string> m_tried;
    std::string m_trouble;
    std::chrono::steady_clock::time_point m_readAt;
    std::shared_ptr<asio::ssl::context> m_context;
};

} // namespace signalbox::http
