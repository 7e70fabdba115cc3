-- The mutes that hold now, with each channel under its present name.
create or replace view signalbox.mutes as
select m.id, c.name as channel, m.event_name as event, m.filter, m.began_at, m.ends_at, m.muted_by, m.note
from signalbox.live_mutes m
join signalbox.channels c on c.id = m.channel_id;
