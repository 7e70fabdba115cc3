-- The last position of each websocket channel.
select c.name, coalesce(h.head, 0) as feed_head
from signalbox.channels c
left join signalbox.feed_heads h on h.channel_id = c.id
where c.kind = 'websocket' and not c.removed
