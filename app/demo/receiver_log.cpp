#include "app/demo/receiver_log.h"

#include "signalbox/oversight/queries/words.h"

#include <algorithm>

namespace signalbox::console {

const std::string_view ReceivedFilter::sql = R"(
select id::text as position, '' as tiebreak, true as matches, row_number() over (order by id {order}) as ordinal,
       id, at, channel, message_id, handling, body,
       case when message_id is not null then (select count(*) from demo.received where message_id = r.message_id) end as times
from demo.received r
where (:ids::bigint[] is null or id = any(:ids)) and (:message::text is null or message_id = :message)
  and (:text::text is null or signalbox.has_text(concat_ws(' ', message_id, body), :text))
  and (:position::bigint is null or id {beyond} :position)
order by id {order}
limit :limit::integer)";

Tone toneOf(Handling handling) {
    return handling == Handling::Answered ? Tone::Good : handling == Handling::Refused ? Tone::Bad : Tone::Warning;
}

void prepareReceiverLog(const Database& database) {
    database.connection()->script(R"(
        set local client_min_messages = warning;
        create schema if not exists demo;
        create table if not exists demo.received (
            id         bigint generated always as identity primary key,
            at         timestamptz not null default clock_timestamp(),
            channel    text not null,
            message_id text,
            handling   text not null,
            body       text not null
        );
        create table if not exists demo.slow_receivers (channel text primary key);
        create index if not exists received_by_message on demo.received (message_id);
        delete from demo.received where at < now() - interval '30 days')");
}

void logRequest(const Database& database, const ReceivedRow& request) {
    database.query(
        "insert into demo.received (channel, message_id, handling, body) values ($1, nullif($2, ''), $3, $4)",
        storableText(request.channel), storableText(request.messageId), nameOf(request.handling),
        storableText(request.body, std::string::npos));
}

Trace traceOf(const TraceSource& /*source*/, const ReceivedRow& row) {
    static const std::map<Handling, std::string> stories{
        {Handling::Answered, "The receiver read the request and said so."},
        {Handling::HungUp, "The receiver read the request, then hung up. The engine cannot know that it arrived."},
        {Handling::Stalled,
         "The receiver read the request and never answered. The engine cannot know that it arrived."},
        {Handling::Refused, "The receiver refused the request and did not act on it."}};
    Trace trace{row.channel, row.handling, {{toneOf(row.handling), stories.at(row.handling)}}};
    trace.add({.facts = {Trace::Fact::code("webhook-id", row.messageId),
                         Trace::Fact::when("Arrived", row.at),
                         {"Times seen", row.times ? words::count(*row.times) : ""}}});
    trace.addJson("Body", row.body);
    return trace;
}

std::optional<Testimony> receiverTestimony(Reader& reader, const EffectFacts& effect) {
    if (effect.kind != "webhook" || !effect.originalKey.empty())
        return std::nullopt;
    const ReceivedFilter requests{.message = effect.deliveryId};
    const auto taken = std::ranges::count_if(ListQuery<ReceivedFilter>{requests}.read(reader, {}).rows,
                                             [](const ReceivedRow& row) { return row.handling != Handling::Refused; });
    const std::string times = taken == 0   ? "has not got it"
                              : taken == 1 ? "got it once"
                                           : "got it " + words::count(taken, "time");
    return Testimony{"The demo's receiver for " + effect.channel + ' ' + times + '.', Link::toRow(requests)};
}

} // namespace signalbox::console
