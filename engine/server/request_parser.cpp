#include "signalbox/server/request_parser.h"

#include "signalbox/core/text.h"

#include <fmt/format.h>

namespace signalbox::http {

using ParseError = boost::beast::http::error;

RequestParser::RequestParser() {
    header_limit(maxHeadBytes);
    // The limit depends on the path, so it is not known before the head has been read.
    body_limit(std::numeric_limits<std::uint64_t>::max());
}

void RequestParser::on_request_impl(boost::beast::http::verb, Text method, Text target, int /*version*/, Fault&) {
    // The absolute form, which is meant for proxies, and which a server must take too.
    if (const std::size_t scheme = target.find("://"); !target.starts_with('/') && scheme != Text::npos)
        target.remove_prefix(std::min(target.find_first_of("/?", scheme + 3), target.size()));
    const std::size_t mark = std::min(target.find('?'), target.size());
    m_request.method = std::string(method);
    m_request.path = std::string(target.substr(0, mark));
    m_request.query = std::string(target.substr(std::min(mark + 1, target.size())));
    m_headBytes = method.size() + target.size();
}

void RequestParser::on_field_impl(boost::beast::http::field, Text name, Text value, Fault& fault) {
    // Beast's limit starts again with each read, and does not count trailers.
    if ((m_headBytes += name.size() + value.size() + 4) > maxHeadBytes)
        fault = ParseError::header_limit;
    // Trailers come after the request has been admitted on its headers, and must not change them.
    if (!m_inHead)
        return;
    if (const auto [entry, isNew] = m_request.headers.emplace(lowerCase(name), value); !isNew)
        entry->second.append(", ").append(value);
}

void RequestParser::on_header_impl(Fault& fault) {
    m_inHead = false;
    // Other offers, such as Java's of HTTP/2, are declined by answering as usual.
    m_request.upgrade = upgrade() && lowerCase(m_request.header("upgrade").value_or("")) == "websocket";
    if (m_request.header("transfer-encoding") && !chunked())
        fault = ParseError::bad_transfer_encoding;
}

std::size_t RequestParser::on_body_impl(Text bytes, Fault& fault) {
    if (m_request.body.size() + bytes.size() > m_maxBodyBytes)
        fault = ParseError::body_limit;
    else
        m_request.body.append(bytes);
    return bytes.size();
}

void RequestParser::acceptBody(std::size_t maxBytes) {
    m_maxBodyBytes = maxBytes;
    if (content_length().value_or(0) > maxBytes)
        refuseFor(ParseError::body_limit);
}

void RequestParser::refuseFor(const boost::system::error_code& error) const {
    if (error == ParseError::body_limit)
        throw Refusal(413, fmt::format("the body is too large: the limit is {} MiB", m_maxBodyBytes / 1024 / 1024));
    if (error == ParseError::header_limit || error == ParseError::buffer_overflow)
        throw Refusal(431, "the headers are too large: the limit is 80 KiB");
    if (error.category() == Fault(ParseError::bad_field).category() && error != ParseError::end_of_stream &&
        error != ParseError::partial_message)
        throw Refusal(400, "this is not well-formed HTTP/1.1: " + error.message());
}

} // namespace signalbox::http
