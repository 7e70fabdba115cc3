-- The choices of a filter: the names of one :kind. Event names are found by skipping through their index.
with recursive stored(name) as (
    select min(name) from signalbox.event_log where :kind::text = 'event'
    union all
    select (select min(name) from signalbox.event_log where name > stored.name) from stored where name is not null
)
select name from (select name from stored where name is not null limit 1000) s
union select name from signalbox.event_definitions where :kind = 'event' and origin <> 'engine'
union select name from signalbox.channels where :kind = 'channel' or :kind = 'open_channel' and not removed
union select name from signalbox.tasks where :kind = 'task' or :kind = 'open_task' and not removed
union select name from signalbox.queues where :kind = 'queue'
union select name from signalbox.sources where :kind = 'source'
union select distinct source from signalbox.quarantined_deliveries where :kind = 'source'
union select name from signalbox.schedule_states where :kind = 'schedule'
order by 1
