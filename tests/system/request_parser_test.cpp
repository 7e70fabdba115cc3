#include "signalbox/server/request_parser.h"
#include "tests/support/test_database.h"
#include "tests/support/test_main.h"

#include <QTest>

#include <random>

using namespace signalbox;
using namespace signalbox::test;

class RequestParserTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random{9};

    QByteArray randomBytes(std::size_t longest) {
        QByteArray bytes;
        for (std::size_t length = m_random() % longest; length > 0; --length)
            bytes += static_cast<char>(m_random());
        return bytes;
    }

    /// The request in one line, or the status of its refusal.
    std::string outcomeOf(std::string_view bytes, std::size_t largestPiece) {
        http::RequestParser parser;
        try {
            for (std::string buffer; !bytes.empty() && !parser.is_done();) {
                const std::string_view piece = bytes.substr(0, 1 + m_random() % largestPiece);
                bytes.remove_prefix(piece.size());
                buffer += piece;
                for (boost::system::error_code error; !error && !buffer.empty() && !parser.is_done();) {
                    buffer.erase(0, parser.put(boost::asio::buffer(buffer), error));
                    if (error != boost::beast::http::error::need_more)
                        parser.refuseFor(error);
                    if (parser.is_header_done())
                        parser.acceptBody(1000);
                }
            }
        } catch (const http::Refusal& refusal) {
            return std::to_string(refusal.status());
        }
        const http::Request& request = parser.request();
        return !parser.is_done() ? "unfinished"
                                 : request.path + '|' + request.query + '|' + request.header("key").value_or("none") +
                                       '|' + request.header("empty").value_or("none") + '|' + request.body;
    }

private slots:
    void howTheBytesArriveChangesNothing() {
        for (int round = 0; round < 2000; ++round) {
            const QByteArray body = 'b' + randomBytes(40);
            const QByteArray framed = round % 2 == 0
                                          ? "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body
                                          : "Transfer-Encoding: chunked\r\n\r\n" + QByteArray::number(body.size(), 16) +
                                                "\r\n" + body + "\r\n0\r\n\r\n";
            std::string bytes = ("POST /a?b=c HTTP/1.1\r\nKEY: x \r\nEmpty:\r\nkey:y\r\n" + framed).toStdString();
            QCOMPARE(outcomeOf(bytes, 5), "/a|b=c|x, y||" + body.toStdString());

            bytes[m_random() % bytes.size()] = static_cast<char>(m_random());
            const std::string damaged = outcomeOf(bytes, 5);
            QVERIFY2(damaged == "400" || damaged == "413" || damaged == "unfinished" ||
                         damaged.find('|') != std::string::npos,
                     damaged.c_str());
        }
    }

    void formValuesComeBackAsTheyWereEncoded() {
        for (int round = 0; round < 2000; ++round) {
            const QByteArray value = randomBytes(30);
            const QByteArray form = "xkey=1&key=" + value.toPercentEncoding().replace("%20", "+") + "&z";
            QCOMPARE(http::formValue(form.toStdString(), "key").value(), value.toStdString());
        }
        for (const char* malformed : {"%", "a%4", "%-1", "%4g"})
            VERIFY_CONTAINS(errorOf<InvalidInput>([&] { http::percentDecoded(malformed); }), "hexadecimal");
    }
};

SIGNALBOX_TEST(RequestParserTest);
#include "request_parser_test.moc"
