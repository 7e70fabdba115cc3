-- The mutes that hold now: all, or those of one :channel.
select id, channel, event, filter::text, ends_at, muted_by, note from signalbox.mutes
where :channel::text is null or channel = :channel
order by channel, id
