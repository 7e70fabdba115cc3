#pragma once

#include "signalbox/http/message.h"

#include <boost/beast/http/basic_parser.hpp>

namespace signalbox::http {

/// Room for a dedupe key of 64 KiB.
inline constexpr std::size_t maxHeadBytes = std::size_t{80} * 1024;

/// Has Beast parse into a Request. Beast's own container of headers cannot hold a value of 64 KiB.
class RequestParser : public boost::beast::http::basic_parser<true> {
public:
    RequestParser();

    /// Call it once the head is done. Throws Refusal if the announced body is larger.
    void acceptBody(std::size_t maxBytes);
    /// Throws the Refusal for an error of the request's own. Returns for one of the connection.
    void refuseFor(const boost::system::error_code& error) const;

    Request& request() { return m_request; }
    std::size_t bufferedBytes() const { return m_headBytes + m_request.body.size(); }

private:
    using Text = boost::beast::string_view;
    using Fault = boost::system::error_code;

    void on_request_impl(boost::beast::http::verb, Text method, Text target, int version, Fault&) override;
    void on_field_impl(boost::beast::http::field, Text name, Text value, Fault&) override;
    void on_header_impl(Fault& fault) override;
    std::size_t on_body_impl(Text bytes, Fault& fault) override;
    std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, Fault& fault) override {
        return on_body_impl(bytes, fault);
    }
    void on_response_impl(int, Text, int, Fault&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Fault&) override {}
    void on_chunk_header_impl(std::uint64_t, Text, Fault&) override {}
    void on_finish_impl(Fault&) override {}

    Request m_request;
    bool m_inHead = true;
    std::size_t m_headBytes = 0;
    std::size_t m_maxBodyBytes = 0;
};

} // namespace signalbox::http
