-- The channels that have `verify`, with its settings and, while it is broken, why.
create or replace view signalbox.channel_verifications as
select c.id, c.name, c.settings, (c.settings #>> '{verify,after}')::interval as ask_after,
       (c.settings #>> '{verify,for}')::interval as ask_for, c.settings #>> '{verify,absent}' = 'resend' as resends,
       b.since as broken_since, b.reason as broken
from signalbox.channels c
left join signalbox.broken_checks b on b.channel_id = c.id and b.verify = c.settings -> 'verify'
where c.settings ? 'verify' and not c.removed;
