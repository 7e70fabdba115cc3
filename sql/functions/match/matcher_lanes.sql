-- The matcher's due work, in parts that can go on without each other: the events of each name, the look-back, the
-- timeouts and the timers. `head` tells what is first in each.
create or replace function signalbox.matcher_lanes() returns table (kind text, name text, head text)
language sql stable set lock_timeout = '1s' as $$
    select 'dispatch', name, min(batch + taken)::text from signalbox.internal_queue
    where not (select paused from signalbox.queues where name = 'internal') group by name
    union all
    select 'look_back', '', head
    from coalesce((select event_id::text from signalbox.dispatch_failures where waits_due order by event_id limit 1),
                  (select min(subscription_id)::text from signalbox.new_waits)) head
    where head is not null
    union all
    (select 'schedules', '', name || ' ' || next_at from signalbox.schedule_states
     where next_at <= signalbox.statement_time() order by next_at limit 1)
    union all
    (select 'timeouts', '', id::text from signalbox.event_subscriptions
     where kind = 'wait' and deadline <= signalbox.statement_time() order by deadline, id limit 1)
    union all
    select 'timers', '', due::text from signalbox.next_timer() due where due <= signalbox.statement_time()
$$;
