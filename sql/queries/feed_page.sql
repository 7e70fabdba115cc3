-- The messages of websocket channel $1 after position $2: at most 500, and little more than 1 MiB. Where the feed
-- stands comes from the same snapshot, in every row. With no message there is one row, whose position is null.
select coalesce(h.head, 0) as feed_head, coalesce(t.removed_to, 0) as feed_removed_to, m.position, m.body
from signalbox.channels c
left join signalbox.feed_heads h on h.channel_id = c.id
left join signalbox.feed_tails t on t.channel_id = c.id
left join lateral (
    select position, body, sum(octet_length(body)) over (order by position) - octet_length(body) as bytes_before
    from (select position, body from signalbox.feed_messages
          where channel_id = c.id and position > $2 order by position limit 500) next) m on m.bytes_before < 1048576
where c.name = $1 and c.kind = 'websocket' and not c.removed
order by m.position
