-- One event, and how its repeats stand.
select e.id, e.name, e.payload::text, e.metadata::text, e.emitted_at, e.dispatched_at, e.dedupe_key, e.key_remembered,
       e.dispatch_state, e.dispatch_error, h.repeats, h.differing, h.last_repeat_at,
       (select paused from signalbox.queues where name = 'internal') as dispatch_paused,
       (select erased from signalbox.event_log where id = e.id),
       (select trace_id from signalbox.event_log l, signalbox.trace_of(l.metadata, coalesce(l.root_id, l.id))
        where l.id = e.id and (parent_id is not null or exists (select from signalbox.tracing)))
from signalbox.events e
cross join lateral (
    select count(*) as repeats, count(*) filter (where payload_differs) as differing, max(hit_at) as last_repeat_at
    from (select * from signalbox.dedupe_hit_log where event_id = e.id limit 10000) hits) h
where e.id = :id::uuid
