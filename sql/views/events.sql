-- Every stored event. dispatch_state is queued, dispatched, failed or discarded.
-- Subqueries and not joins: each stays one lookup, and is made only for a column that is read.
create or replace view signalbox.events as
select e.id, e.name, e.payload, e.metadata, e.emitted_at,
       case coalesce((select state from signalbox.dispatch_failures where event_id = e.id), 'none')
           when 'none' then (select dispatched_at from signalbox.dispatched_batches where batch = e.seq - e.seq % 1000
                  and (e.seq % 1000 >= up_to) is not true)
           when 'retried' then (select settled_at from signalbox.dispatch_failures where event_id = e.id)
       end as dispatched_at,
       e.seq, e.dedupe_key, e.key_hash is not null and e.key_release = 0 as key_remembered,
       coalesce((select state from signalbox.dispatch_failures where event_id = e.id and state <> 'retried'),
                (select 'dispatched' from signalbox.dispatched_batches where batch = e.seq - e.seq % 1000
                  and (e.seq % 1000 >= up_to) is not true),
                'queued') as dispatch_state,
       (select error from signalbox.dispatch_failures where event_id = e.id) as dispatch_error
from signalbox.event_log e;
