#include "signalbox/server/certificate.h"

#include "signalbox/core/errors.h"
#include "signalbox/core/log.h"

#include <cstring>
#include <fstream>
#include <sstream>

namespace signalbox::http {
namespace {

std::string pemText(const std::filesystem::path& file) {
    const std::ifstream stream(file);
    if (!stream)
        throw InvalidInput("cannot read " + file.string() + ": " + std::strerror(errno));
    return (std::ostringstream() << stream.rdbuf()).str();
}

} // namespace

Certificate::Certificate(const ServerOptions& options)
    : m_certificateFile(options.tlsCertificate), m_keyFile(options.tlsKey) {
    if (m_certificateFile.empty() != m_keyFile.empty())
        throw InvalidInput("TLS needs both a certificate and its key");
    if (!m_certificateFile.empty())
        load();
}

void Certificate::load() {
    m_readAt = std::chrono::steady_clock::now();
    const std::pair texts{pemText(m_certificateFile), pemText(m_keyFile)};
    if (std::exchange(m_tried, texts) == texts && m_context)
        return;

    const auto context = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
    SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
    // OpenSSL would ask for a password on the terminal.
    context->set_password_callback([](std::size_t /*most*/, auto /*purpose*/) { return std::string(); });
    SocketError error;
    if (context->use_certificate_chain(asio::buffer(texts.first), error))
        throw InvalidInput(m_certificateFile.string() + " is no certificate in PEM form: " + error.message());
    if (context->use_private_key(asio::buffer(texts.second), asio::ssl::context::pem, error) ||
        SSL_CTX_check_private_key(context->native_handle()) != 1)
        throw InvalidInput(m_keyFile.string() + " is not the key of " + m_certificateFile.string() +
                           ", in PEM form and without a password");
    if (std::exchange(m_context, context))
        log::info("new connections get the new certificate");
    m_trouble.clear();
}

std::shared_ptr<asio::ssl::context> Certificate::present() {
    try {
        if (m_context && std::chrono::steady_clock::now() - m_readAt > std::chrono::seconds(1))
            load();
    } catch (const InvalidInput& mistake) {
        if (std::exchange(m_trouble, mistake.what()) != mistake.what())
            log::warn("the former certificate stays in use: {}", mistake.what());
    }
    return m_context;
}

} // namespace signalbox::http
